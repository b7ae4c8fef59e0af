// A mode is a controller, which owns its state, and views that are functions of it.

import type { Client } from "../engine/engine.js";
import type { Point } from "../engine/messages.js";
import type { Boards } from "../study/boards.js";
import type { StudyMessages } from "../study/messages.js";
import type { Study } from "../study/study.js";
import type { Scene } from "../ui/board.js";
import type { Overlay } from "../ui/board-input.js";
import type { Screen } from "../ui/screen.js";
import type { Item } from "../ui/view.js";

/** What the modes and the dialogs work with. */
export interface Context {
  study: Study;
  boards: Boards;
  screen: Screen;
  /** The static site has none. */
  hasBook: boolean;
  /** The connection for searches, which take long. */
  search: Client<StudyMessages>;
}

export interface Controller {
  /** On entry, and whenever the study's view has changed. */
  update(): void;
  leave(): void;
  /** A point of the board was chosen. */
  choose(point: Point): unknown;
}

export interface Views<Own extends Controller> {
  overlay(controller: Own, pointed: Point | undefined): Overlay;
  panel(controller: Own): (Item | Item[])[];
  /** A mode with a board of its own has both of these. The study is then out of sight. */
  scene?(controller: Own): Scene;
  situation?(controller: Own): Item | Item[];
}
