// Where studies are kept: in a folder for `wuzi web`, and in the browser for the static site.

import type { Rule } from "../engine/messages.js";

type Bytes = Uint8Array<ArrayBuffer>;

export type ModeName =
  "analyse" | "book" | "play" | "review" | "solve" | "puzzles" | "setup" | "tools";

/** What a tab shows. A study that was never changed has no id, and its link is all of it. */
export interface Place {
  id?: string | undefined;
  link?: string;
  entry?: number;
  path?: string;
  mode?: ModeName;
}

/** A study's entry in the list. Any field may be missing. */
export interface Summary extends Place {
  /** The one that the person gave it. */
  title?: string;
  name?: string;
  rule?: Rule;
  entries?: number;
  /** In milliseconds since 1970. */
  updated?: number;
}

export interface Store {
  list(): Promise<Record<string, Summary>>;
  read(id: string): Promise<Bytes | undefined>;
  create(id: string, file: Bytes): Promise<void>;
  /**
   * Adds lines to a file of the known length. If it is longer, this adds nothing and gives the rest.
   * It gives `undefined` if the study is gone.
   */
  append(id: string, known: number, lines: Bytes): Promise<Bytes | undefined>;
  /** Changes the fields that are given. */
  describe(id: string, fields: Summary): Promise<void>;
  remove(id: string): Promise<void>;
}
