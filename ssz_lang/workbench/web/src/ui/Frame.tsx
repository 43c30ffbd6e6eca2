// Shows a page that Python has made, such as a sheet. It inherits this page's policy, so only our scripts run in it.
import { useEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  html: string;
  /** A new text replaces the old in place, without a jump to the top. Its scripts are not run again. */
  isLive?: boolean;
  prepare?: (page: Document, frame: HTMLIFrameElement) => void;
  listen?: (frame: HTMLIFrameElement) => () => void;
}

/** In such a frame, a link to `#part` would load the workbench itself. */
function followInside(event: MouseEvent) {
  const link = (event.target as Element).closest("a");
  if (!link) return;
  event.preventDefault();
  link.ownerDocument.getElementById(link.hash.slice(1))?.scrollIntoView();
}

export function Frame({ title, html, isLive = false, prepare, listen }: Props) {
  const frame = useRef<HTMLIFrameElement>(null);
  const isLoaded = useRef(false);

  function loaded() {
    const page = frame.current?.contentDocument;
    if (!frame.current || page?.URL !== "about:srcdoc") return;
    isLoaded.current = true;
    page.addEventListener("click", followInside);
    prepare?.(page, frame.current);
  }

  useEffect(() => (frame.current ? listen?.(frame.current) : undefined), []);
  useEffect(() => {
    const page = frame.current?.contentDocument;
    if (isLive && isLoaded.current && page) {
      const fresh = new DOMParser().parseFromString(html, "text/html");
      page.head.replaceChildren(...fresh.head.children);
      page.body.replaceChildren(...fresh.body.children);
      loaded();
    } else if (frame.current) frame.current.srcdoc = html;
  }, [html]);
  return <iframe ref={frame} class="paper" title={title} onLoad={loaded} />;
}

export function printFrame(title: string) {
  [...document.querySelectorAll("iframe")].find((frame) => frame.title === title)?.contentWindow?.print();
}

// The browser's own Print would give only what the frame has room for, so its page stands in for this one.
addEventListener("beforeprint", () => {
  const page = [...document.querySelectorAll("iframe")].at(-1)?.contentDocument;
  if (!page) return;
  const [own, title] = [[...document.styleSheets], document.title];
  const copy = Object.assign(document.createElement("div"), { id: "printed" });
  copy.append(...[...page.querySelectorAll("head > style, body > :not(script)")].map((part) => part.cloneNode(true)));
  copy.append(
    Object.assign(document.createElement("style"), { textContent: "body > :not(#printed) { display: none; }" }),
  );
  for (const sheet of own) sheet.disabled = true;
  document.body.append(copy);
  document.title = page.title;
  addEventListener(
    "afterprint",
    () => {
      copy.remove();
      for (const sheet of own) sheet.disabled = false;
      document.title = title;
    },
    { once: true },
  );
});
