// Pyodide's thread. It posts one message when it is ready, and then one for each request.

async function load() {
  const { loadPyodide } = await import("./pyodide/pyodide.mjs");
  const [pyodide, archive] = await Promise.all([loadPyodide(), fetch("playground.zip")]);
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
