// How the page reaches Python: through the local server. An export replaces this file.

/** Can the textbook change while the page is open? */
export const live = true;

/** Python's answer. If Python cannot be reached, the error's message says so. */
export async function ask(request) {
  const response = await fetch("answer", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  }).catch(() => {
    throw new Error("The server has stopped. Start it again, and open the address that it prints.");
  });
  if (!response.ok) throw new Error(`The server refused the request: ${response.statusText}.`);
  return response.json();
}
