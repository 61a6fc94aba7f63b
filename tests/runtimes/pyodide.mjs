// Run smoke.py on Pyodide: node pyodide.mjs SITE CHECKOUT
// SITE is an export of the playground. CHECKOUT gives only the script and its data.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [site, checkout] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${site}/pyodide/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.unpackArchive(new Uint8Array(readFileSync(`${site}/playground.zip`)), "zip");
pyodide.mountNodeFS("/checkout", checkout);
try {
  pyodide.runPython(`
import runpy
runpy.run_path("/checkout/tests/runtimes/smoke.py", run_name="__main__")
`);
} catch (error) {
  console.error(error.message); // left to itself, node would print all of Pyodide's source too
  process.exitCode = 1;
}
