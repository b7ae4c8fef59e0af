// Saving and sharing the work in hand.

import { causeOf, clerk } from "../engines.js";
import { linkTo } from "../game/link.js";
import { study } from "../game/study.js";
import { pack } from "../game/tree.js";
import { t } from "../text/text.js";
import { boardView, extent } from "../ui/board.js";
import { showDialog } from "../ui/dialogs.js";
import { notify } from "../ui/notice.js";
import { plainScene } from "../ui/table.js";
import { patch } from "../ui/view.js";

const PICTURE_SCALE = 2;
/** A browser may still be reading a download after its click has returned. */
const DOWNLOAD_MS = 60_000;

/** @param {() => Promise<string>} save It gives what to tell the person, if anything. */
async function attempt(save) {
  try {
    const remark = await save();
    showDialog();
    if (remark) notify(remark);
  } catch (error) {
    notify(t.cannotSave(causeOf(error)), "error");
  }
}

/**
 * @param {Blob} blob
 * @param {string} extension
 */
function download(blob, extension) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = `${study.header.players?.filter(Boolean).join(" - ") || "wuzi"}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/** @param {import("../engine/messages.js").Format} format */
export function saveRecord(format) {
  return attempt(async () => {
    const record = pack(study.header, study.work.root);
    const { bytes, dropped } = await clerk.ask("save", { record, format });
    download(new Blob([new Uint8Array(bytes)]), format);
    return dropped.length ? t.dropped(dropped.join(", ")) : "";
  });
}

export function savePicture() {
  return attempt(async () => {
    const holder = document.createElement("div");
    const [width, height] = extent(study.header);
    const view = boardView(plainScene());
    patch(holder, [{ ...view, props: { ...view.props, width, height } }]);
    const drawing = new XMLSerializer().serializeToString(holder.children[0] ?? holder);
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
    await image.decode();

    const canvas = new OffscreenCanvas(PICTURE_SCALE * width, PICTURE_SCALE * height);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    download(await canvas.convertToBlob(), "png");
    return "";
  });
}

/** @param {string} text */
function copy(text) {
  return attempt(async () => {
    // A page that came over plain HTTP has no clipboard.
    if (!navigator.clipboard) return text;
    await navigator.clipboard.writeText(text);
    return t.copied;
  });
}

export const copyLink = () => copy(new URL(linkTo(study.header, study.node), location.href).href);

export const copyMoves = () => copy(study.names(study.position.moves).replaceAll(" ", ""));
