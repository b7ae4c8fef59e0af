// Handing files to the browser.

/** @import { Study } from "../study/study.js" */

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
