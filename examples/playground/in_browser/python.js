// How the exported page reaches Python: through Pyodide, in workers that can be stopped.
// A second worker starts only if the first is stuck, so an endless loop holds up one view alone.

export const live = false;

const SECONDS = 10; // the longest honest answer takes about one
const PATIENCE = 1500; // milliseconds to wait for a busy worker, since a new one is slow to start

const idle = [];
let latest = Promise.resolve(); // settles when the latest request has been answered

/** Python's answer. If Python cannot be reached, the error's message says so. */
export function ask(request) {
  const text = JSON.stringify(request);
  const waited = new Promise((resolve) => setTimeout(resolve, idle.length ? 0 : PATIENCE));
  const answer = Promise.race([latest, waited]).then(() => run(text));
  latest = answer.catch(() => {});
  return answer;
}

async function start() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  await nextMessage(worker).catch((error) => {
    worker.terminate();
    throw new Error(
      `Python could not start: ${error.message}. Check that the whole site was copied.`,
    );
  });
  return worker;
}

async function run(text) {
  const worker = idle.pop() ?? (await start());
  worker.postMessage(text);
  try {
    const answer = await nextMessage(worker, SECONDS);
    idle.push(worker);
    return JSON.parse(answer);
  } catch (error) {
    worker.terminate();
    return { problem: { text: error.message, crash: true } };
  }
}

function nextMessage(worker, seconds) {
  let timer;
  const message = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) =>
      data.error ? reject(new Error(data.error)) : resolve(data.answer);
    worker.onerror = (event) => reject(new Error(event.message ?? "the script worker.js did not load"));
    const endless = `The textbook was still running after ${seconds} seconds. Look for an endless loop.`;
    if (seconds) timer = setTimeout(() => reject(new Error(endless)), 1000 * seconds);
  });
  return message.finally(() => clearTimeout(timer));
}
