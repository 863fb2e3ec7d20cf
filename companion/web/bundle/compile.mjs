// Runs compiling.py in the runtime that has been fetched into the current folder.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide/pyodide.mjs"));
const python = await loadPyodide({ stdout: console.error });
python.mountNodeFS("/work", process.cwd());
try {
  python.runPython(readFileSync(new URL("compiling.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
