// `node pack.js TARGET PACKAGE...` runs pack.py in Pyodide, on folders of this machine.
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { loadPyodide } from "pyodide";

const [target, ...packages] = process.argv.slice(2);
const python = await loadPyodide();
python.runPython(readFileSync(new URL("pack.py", import.meta.url), "utf8"));
python.mountNodeFS("/target", target);
packages.forEach((folder, index) => {
  python.mountNodeFS(`/source/${index}`, dirname(folder));
  python.globals.get("pack")(`/source/${index}/${basename(folder)}`, "/target");
});
