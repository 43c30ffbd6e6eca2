// The two ways to reach a Python: a process behind a WebSocket, or Pyodide in a Web Worker.
import { signal } from "@preact/signals";
import { isLocal, keyOf } from "../settings";

export interface Transport {
  send(call: string): void;
  /** Ends the Python, whatever it is doing. */
  close(): void;
}

export interface Listener {
  replied(line: string): void;
  lost(why: string): void;
}

export const TOKEN = keyOf("token");
export const isConnected = signal(true);

function socket(listener: Listener, inBackground: boolean): Transport {
  // It is read each time, since a server that was started again has left its new token here.
  const query = new URLSearchParams({ token: localStorage.getItem(TOKEN) ?? "" });
  if (inBackground) query.set("background", "");
  const link = new WebSocket(`ws://${location.host}/python?${query}`);
  const waiting: string[] = [];
  let hasOpened = false;
  link.onopen = () => {
    isConnected.value = hasOpened = true;
    for (const call of waiting) link.send(call);
  };
  link.onmessage = (event: MessageEvent<string>) => listener.replied(event.data);
  link.onclose = () => {
    if (!hasOpened) isConnected.value = false;
    listener.lost("The workbench's server did not answer.");
  };
  return {
    send(call) {
      if (hasOpened) link.send(call);
      else waiting.push(call);
    },
    close() {
      link.onclose = link.onmessage = null;
      link.close();
    },
  };
}

/** On a first visit the service worker fetches the whole site. Waiting for it spares each Python its own download. */
async function keepSite() {
  const registration = await navigator.serviceWorker.register("offline.js");
  const first = registration.active ? null : registration.installing;
  await new Promise<void>((resolve) => {
    if (!first) resolve();
    first?.addEventListener("statechange", () => {
      if (first.state === "activated" || first.state === "redundant") resolve();
    });
  });
}

// Over plain HTTP a browser allows no service worker. The site then works only while its host is in reach.
const kept = isLocal ? Promise.resolve() : keepSite().catch(() => undefined);

function worker(listener: Listener): Transport {
  const started = kept.then(() => {
    const python = new Worker("worker.js", { type: "module" });
    python.onmessage = (event: MessageEvent<string>) => listener.replied(event.data);
    python.onerror = () => listener.lost("Python stopped, or could not start in this browser.");
    return python;
  });
  return {
    send: (call) => void started.then((python) => python.postMessage(call)),
    close: () => void started.then((python) => python.terminate()),
  };
}

export const connect = isLocal ? socket : worker;
