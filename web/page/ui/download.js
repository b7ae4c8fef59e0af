// Handing files to the browser.

import { boardView, extent } from "./board.js";
import { sceneOf } from "./scene.js";
import { patch } from "./view.js";

/** @import { Study } from "../study/study.js" */

const PICTURE_SCALE = 2;
/** A browser may still be reading a download after its click has returned. */
const DOWNLOAD_MS = 60_000;

/**
 * @param {Study} study
 * @param {Blob} blob
 * @param {string} extension
 * @returns {undefined}
 */
export function download({ source, header }, blob, extension) {
  const name = source.name?.replace(/\.\w+$/, "") || header.players?.filter(Boolean).join(" - ");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = `${name || "wuzi"}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/** It needs neither the engine nor the store. @type {(study: Study) => undefined} */
export const downloadStudy = (study) =>
  study.journal && download(study, new Blob([study.journal.file]), "wuzi");

/** The board as a PNG. @param {Study} study */
export async function picture(study) {
  const holder = document.createElement("div");
  const [width, height] = extent(study.header);
  const view = boardView({ ...sceneOf(study), branches: [] });
  patch(holder, [{ ...view, props: { ...view.props, width, height } }]);
  const drawing = new XMLSerializer().serializeToString(holder.children[0] ?? holder);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
  await image.decode();

  const canvas = new OffscreenCanvas(PICTURE_SCALE * width, PICTURE_SCALE * height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return await canvas.convertToBlob();
}
