// Pyodide's thread. It posts one message when it is ready, and then one for each request.

// Pyodide does not always say which file it could not fetch, so every fetch says it here.
const plainFetch = fetch;
globalThis.fetch = async (address, options) => {
  const response = await plainFetch(address, options).catch(() => null);
  if (response?.ok) return response;
  postMessage({ error: `${address} did not load` });
  return new Promise(() => {}); // nothing more is tried, and the page ends this worker
};

async function load() {
  const { startPyodide } = await import("./runtime.js");
  const [pyodide, archive] = await Promise.all([
    startPyodide(),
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
