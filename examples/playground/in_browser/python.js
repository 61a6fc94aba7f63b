// How the exported page reaches Python: through Pyodide, in a worker that can be stopped.

export const live = false;

const SECONDS = 10; // the longest honest answer takes about one

let started = null; // the promise of a worker that is ready
let queue = Promise.resolve();

/** Python's answer. If Python cannot be reached, the error's message says so. */
export function ask(request) {
  const text = JSON.stringify(request);
  const answer = queue.then(() => run(text));
  queue = answer.catch(() => {});
  return answer;
}

async function start() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  await nextMessage(worker).catch((error) => {
    throw new Error(
      `Python could not start: ${error.message}. Check that the whole site was copied.`,
    );
  });
  return worker;
}

async function run(text) {
  const worker = await (started ??= start());
  worker.postMessage(text);
  try {
    return JSON.parse(await nextMessage(worker, SECONDS));
  } catch (error) {
    worker.terminate();
    started = start();
    throw error;
  }
}

function nextMessage(worker, seconds) {
  let timer;
  const message = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) =>
      data.error ? reject(new Error(data.error)) : resolve(data.answer);
    worker.onerror = (event) => reject(new Error(event.message ?? "a file did not load"));
    const endless = `The textbook was still running after ${seconds} seconds. Look for an endless loop.`;
    if (seconds) timer = setTimeout(() => reject(new Error(endless)), 1000 * seconds);
  });
  return message.finally(() => clearTimeout(timer));
}
