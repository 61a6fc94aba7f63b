// Pyodide's thread. It posts one message when it is ready, and then one for each request.

// Streaming needs the type application/wasm, which older servers do not give.
WebAssembly.instantiateStreaming = async (response, imports) =>
  WebAssembly.instantiate(await (await response).arrayBuffer(), imports);

async function load() {
  const { loadPyodide } = await import("./pyodide/pyodide.mjs.js");
  const { default: createPyodideModule } = await import("./pyodide/pyodide.asm.mjs.js");
  const [pyodide, archive] = await Promise.all([
    loadPyodide({ indexURL: new URL("pyodide/", import.meta.url).href, createPyodideModule }),
    fetch("playground.zip", { cache: "no-store" }), // a new export has a new textbook
  ]);
  pyodide.unpackArchive(await archive.arrayBuffer(), "zip");
  return pyodide.pyimport("examples.playground.answers").answer_json;
}

try {
  const answerJson = await load();
  onmessage = ({ data: request }) => postMessage({ answer: answerJson(request, "textbook") });
  postMessage({});
} catch (error) {
  postMessage({ error: error.message });
}
