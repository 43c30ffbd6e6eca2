// Opens what comes from outside, and hands files back: downloads, uploads and links.
import { room } from "../editor/checking";
import { Failure, lanes } from "../python/lanes";
import type { Added } from "../python/methods";
import { isLocal, settings } from "../settings";
import { openFile } from "../navigation";
import { ask } from "../ui/dialogs";
import { notify, working } from "../ui/notices";
import { folder } from "./store";

export const LINK_MARK = "#room=";
const MOST_LISTED = 8;

export function download(name: string, content: BlobPart) {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export async function downloadZip(file: string) {
  const { name, data } = await lanes.editor.call("sharing.zipped", { path: file });
  download(
    name,
    Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)),
  );
}

const listed = (names: string[]) => names.slice(0, MOST_LISTED).join(", ") + (names.length > MOST_LISTED ? ", …" : "");

async function show(added: Added) {
  await openFile(added.path);
  if (added.left_out.length) notify(`Only scripts and YAML were taken. Left out: ${listed(added.left_out)}`);
}

function base64Of(file: File) {
  return new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(",")[1] ?? "");
    reader.onerror = () => reject(new Failure(`${file.name} cannot be read. A folder must be zipped first.`));
    reader.readAsDataURL(file);
  });
}

export async function takeFiles(files: File[]) {
  // A log or a campaign can be opened only once its scripts are here.
  const isScript = (file: File) => Number(/\.(ssz|zip)$/i.test(file.name));
  for (const file of files.sort((one, other) => isScript(other) - isScript(one))) {
    await working(`Opening ${file.name}`, async () => {
      if (file.size > settings.archive_bytes) {
        throw new Failure(`${file.name} is larger than ${settings.archive_bytes.toLocaleString("en")} bytes.`);
      }
      await show(
        await lanes.editor.call("sharing.take_file", {
          name: file.name,
          data: await base64Of(file),
          near: room.value?.path ?? null,
        }),
      );
    });
  }
}

/** The room is added as a new file, so no draft is replaced. */
export async function takeLink(link: string) {
  const text = link.slice(link.indexOf(LINK_MARK) + LINK_MARK.length).replace(/\s/g, "");
  const names = await working("Reading the link", () => {
    if (!link.includes(LINK_MARK)) throw new Failure("That is not a link to a room.");
    return lanes.editor.call("sharing.in_link", { text });
  });
  if (!names) return;
  const question = `It holds ${listed(names)}. None of your own files will be changed.`;
  const choices = { no: "Cancel", yes: "Add it" };
  if (isLocal && (await ask(`Add this shared room to ${folder.value.name}?`, question, choices)) !== "yes") return;
  await working("Opening the room", async () => show(await lanes.editor.call("sharing.take_link", { text })));
}
