// Run by `site.py` under Node, with the folder of Python sources and the folder of the site.
import { readFileSync } from "node:fs";
import { argv } from "node:process";
import { pyodideLoader } from "./pyodide";

const [sources = "", site = ""] = argv.slice(2);
const python = await (await pyodideLoader())();
python.mountNodeFS("/sources", sources);
python.mountNodeFS("/site", site);
python.runPython(readFileSync(`${sources}/ssz_lang/workbench/precompile.py`, "utf8"));
