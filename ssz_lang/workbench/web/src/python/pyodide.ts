import type { loadPyodide } from "pyodide";

/** It is copied beside the bundles, and not into them, since it finds its own parts by their names. */
export async function pyodideLoader(): Promise<typeof loadPyodide> {
  const address = new URL("pyodide/pyodide.mjs", import.meta.url).href;
  return ((await import(address)) as { loadPyodide: typeof loadPyodide }).loadPyodide;
}
