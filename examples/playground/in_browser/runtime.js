// Pyodide, loaded so that the server needs no type for .mjs or .wasm.
// The course's notebooks use it too.

export async function startPyodide(options = {}) {
  const indexURL = new URL("pyodide/", import.meta.url).href;
  const { loadPyodide } = await import("./pyodide/pyodide.mjs.js");
  const { default: createPyodideModule } = await import("./pyodide/pyodide.asm.mjs.js");
  return new Promise((resolve, reject) => {
    // Streaming needs the type application/wasm, which older servers do not give.
    // Pyodide only logs a failure here, and then waits for ever.
    WebAssembly.instantiateStreaming = async (response, imports) => {
      try {
        return await WebAssembly.instantiate(await (await response).arrayBuffer(), imports);
      } catch (error) {
        reject(new Error(`${indexURL}pyodide.asm.wasm did not load`));
        throw error;
      }
    };
    loadPyodide({ ...options, indexURL, createPyodideModule }).then(resolve, reject);
  });
}
