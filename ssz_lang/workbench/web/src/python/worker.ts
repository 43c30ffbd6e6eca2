// A Web Worker that runs the service. Before a call it copies in the files that are new, and afterwards it stores those that the call changed.
import { changedSince, storeIfUnchanged, type Stamps, type Texts } from "../files/database";
import { pyodideLoader } from "./pyodide";

const HOME = "/ssz"; // As in `precompile.py`.
const START = `
import sys
sys.path.insert(0, "${HOME}")
from ssz_lang.workbench.in_browser import Copy
lambda send: Copy(send).answer
`;
const CLASH = { message: "Another tab changed the same file just then, so nothing was saved. Try again.", faults: [] };

type Answer = (arrived: string, call: string) => string;
let reply = "";

function send(line: string) {
  if (line.startsWith('{"progress"')) postMessage(line);
  else reply = line; // It waits until the files are safe.
}

async function start(): Promise<Answer> {
  const [python, archive] = await Promise.all([
    pyodideLoader().then((load) => load({ env: { XDG_CACHE_HOME: `${HOME}/cache` } })),
    fetch("ssz.tar.zst").then((response) => response.arrayBuffer()),
  ]);
  python.unpackArchive(archive, "zstdtar", { extractDir: HOME });
  return (python.runPython(START) as (sender: typeof send) => Answer)(send);
}

const started = start();
const stamps: Stamps = new Map();

async function answer(call: string) {
  const python = await started;
  const changed = JSON.parse(python(JSON.stringify(await changedSince(stamps)), call)) as Texts;
  postMessage((await storeIfUnchanged(changed, stamps)) ? reply : JSON.stringify({ error: CLASH }));
}

onmessage = (event: MessageEvent<string>) => {
  answer(event.data).catch(reportError);
};
