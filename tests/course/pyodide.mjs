// Run Python on a site's Pyodide, with the site's packages: node pyodide.mjs SITE FOLDER CODE
// FOLDER is the current folder of the code.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [site, folder, code] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${site}/playground/pyodide/pyodide.mjs`));
const pyodide = await loadPyodide();
const extractDir = pyodide.pyimport("site").getsitepackages()[0];
pyodide.unpackArchive(new Uint8Array(readFileSync(`${site}/tinyreg-course.zip`)), "zip", { extractDir });
pyodide.mountNodeFS("/drive/folder", folder);
pyodide.FS.chdir("/drive/folder");
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(error.message); // left to itself, node would print all of Pyodide's source too
  process.exitCode = 1;
}
