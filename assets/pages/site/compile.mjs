// node compile.mjs PYODIDE LEVEL FOLDER...
// Replaces each module in the folders by its bytecode, which only Pyodide's own Python can make. LEVEL is that of python -O.

import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [runtime, level, ...folders] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
for (const [number, folder] of folders.entries()) pyodide.mountNodeFS(`/modules/${number}`, folder);
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for folder in Path("/modules").iterdir():
    for source in list(folder.rglob("*.py")):
        name = str(source.relative_to(folder))
        compile(source, f"{source}c", name, True, ${level}, PycInvalidationMode.UNCHECKED_HASH)
        source.unlink()
`);
