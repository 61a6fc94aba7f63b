// What outlives a reload. A browser may refuse to keep anything, and the page works on without.

const PREFIX = "tinyreg-playground-";

export function keep(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {}
}

/** What was kept under this name, or null. */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

/** Call the listener whenever another tab keeps something under this name. */
export function whenKeptElsewhere(name, listener) {
  addEventListener("storage", ({ key }) => key === PREFIX + name && listener());
  // A page that the Back button brings back was asleep, and heard of no change.
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
