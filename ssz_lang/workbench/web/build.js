// Bundles the page into the folder given, or `../built`, with Pyodide and the licences of all that it holds.
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { argv } from "node:process";
import { build } from "esbuild";

const outdir = argv[2] ?? "../built";
const PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"];

const { metafile } = await build({
  entryPoints: {
    main: "src/main.tsx",
    worker: "src/python/worker.ts",
    offline: "src/offline.ts",
    prepare: "src/python/prepare.ts",
  },
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  external: ["node:*"],
  metafile: true,
  logLevel: "warning",
});

mkdirSync(`${outdir}/pyodide`, { recursive: true });
for (const name of PYODIDE) cpSync(`node_modules/pyodide/${name}`, `${outdir}/pyodide/${name}`);
writeFileSync(`${outdir}/package.json`, '{"type": "module"}\n'); // So that Node runs `prepare.js`.

const inputs = Object.keys(metafile.inputs).flatMap((path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
const licences = [...new Set(inputs), "node_modules/pyodide"].filter(existsSync).map((folder) => {
  const { name, version, license, homepage } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const texts = readdirSync(folder).filter((file) => /^licen/i.test(file));
  const heading = `== ${name} ${version}: ${license} ==\n${homepage ?? ""}`;
  return [heading, ...texts.map((file) => readFileSync(`${folder}/${file}`, "utf8"))].join("\n\n");
});
writeFileSync(`${outdir}/licences.txt`, licences.join("\n\n"));
