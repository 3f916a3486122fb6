// Compiles Python to bytecode with the very interpreter that phones run.
// Usage: node compile.js PYODIDE_FOLDER JOBS.json, where a job is [name, source, optimize, output].
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, jobs] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
// Tracebacks keep their line numbers. Columns only underline source, which phones do not have.
const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONNODEBUGRANGES: "1" } });
const compile = pyodide.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER

UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552

lambda name, source, optimize: UNCHECKED + marshal.dumps(
    compile(source, name, "exec", dont_inherit=True, optimize=optimize)
)
`);

try {
  for (const [name, source, optimize, output] of JSON.parse(readFileSync(jobs, "utf8"))) {
    const bytecode = compile(name, source, optimize);
    writeFileSync(output, bytecode.toJs());
    bytecode.destroy();
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
