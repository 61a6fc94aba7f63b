// JupyterLite takes this file for Pyodide. It gets the playground's, with the course installed.
// jupyter-lite.json lists the kernel's packages as loaded, so that JupyterLite fetches none.

import { startPyodide } from "./playground/runtime.js";

export async function loadPyodide({ stdout, stderr }) {
  try {
    const [lock, archive] = await Promise.all([
      download("playground/pyodide/pyodide-lock.json").then((response) => response.json()),
      download("tinyreg-course.zip").then((response) => response.arrayBuffer()),
    ]);
    // The lock file lists packages that the site lacks, and `import numpy` would ask for one.
    const lockFileContents = { ...lock, packages: {} };
    const pyodide = await startPyodide({ stdout, stderr, lockFileContents });
    const extractDir = pyodide.pyimport("site").getsitepackages()[0];
    pyodide.unpackArchive(archive, "zip", { extractDir });
    pyodide.pyimport("examples.course.kernel").prepare();
    return pyodide;
  } catch (error) {
    stderr(`Python could not start: ${error.message}`);
    throw error;
  }
}

async function download(path) {
  const response = await fetch(new URL(path, import.meta.url), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path} is missing. Check that the whole site was copied.`);
  return response;
}
