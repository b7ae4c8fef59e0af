// A study file, whose format `src/web/api/study/file.rs` describes: a line of JSON, the bytes of the
// record that it started from, and a line for each change.

/** @import { Source } from "./messages.js" */

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const SIGNATURE = '{"wuzi_study":';
const NEWLINE = 10;

/** @type {(value: object) => Bytes} */
export const lineOf = (value) => new TextEncoder().encode(`${JSON.stringify(value)}\n`);

/** @param {Uint8Array[]} parts */
export function joined(parts) {
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let length = 0;
  for (const part of parts) {
    bytes.set(part, length);
    length += part.length;
  }
  return bytes;
}

/**
 * @param {Source} source
 * @param {Uint8Array} record
 */
export function studyFile(source, record) {
  const head = lineOf({ wuzi_study: 1, ...source, bytes: record.length });
  return joined([head, record, Uint8Array.of(NEWLINE)]);
}

/** A later key of a link overrules an earlier one. @type {(hash: string) => Bytes} */
export const studyOfLink = (hash) =>
  studyFile({}, new TextEncoder().encode(`#rule=freestyle&${hash.slice(1)}`));

/** @type {(bytes: Bytes) => boolean} */
export const isStudyFile = (bytes) =>
  new TextDecoder().decode(bytes.subarray(0, SIGNATURE.length)) === SIGNATURE;

/** @type {(file: Bytes) => Source} */
export const sourceOf = (file) =>
  JSON.parse(new TextDecoder().decode(file.subarray(0, file.indexOf(NEWLINE))));

/** @type {(file: Bytes, encoding: string) => Bytes} */
export const withEncoding = (file, encoding) =>
  joined([lineOf({ ...sourceOf(file), encoding }), file.subarray(file.indexOf(NEWLINE) + 1)]);

/** Without a last line that was cut short. @type {(file: Bytes) => Bytes} */
export const wholeLines = (file) => file.subarray(0, file.lastIndexOf(NEWLINE) + 1);
