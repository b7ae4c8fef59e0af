// A seeded random walk, beside a model of what the page must still hold.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";

const ACTIONS = 2000;

function randomBelow(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** Runs in the page: does one thing as a person would, and gives what the page then shows. */
async function perform([kind, argument, option]) {
  const find = (selector) => document.querySelector(selector);
  const button = (name) =>
    [...document.querySelectorAll("button")].find(
      (it) => (it.ariaLabel ?? it.textContent) === name,
    );
  const settle = async () => {
    do await new Promise(requestAnimationFrame);
    while (find("main")?.ariaBusy !== "false");
  };
  const enter = (field, value, type) => {
    field.value = value;
    field.dispatchEvent(new Event(type, { bubbles: true }));
  };
  const acts = {
    look() {},
    press: () => button(argument).click(),
    key: () =>
      document.body.dispatchEvent(new KeyboardEvent("keydown", { ...argument, bubbles: true })),
    jump: () => find(`[data-path="${argument}"]`).click(),
    comment: () => enter(find("textarea"), argument, "input"),
    pick: () => enter(find(`select[aria-label="${argument}"]`), option, "change"),
    async setting() {
      button("Settings").click();
      await settle();
      acts.pick();
      button("Close").click();
    },
    place() {
      const labels = [...document.querySelectorAll(".coordinates text")].map((it) =>
        it.getBoundingClientRect(),
      );
      const [column, row] = [labels[argument[0]], labels[labels.length / 2 + argument[1]]];
      const at = { clientX: column.x + column.width / 2, clientY: row.y + row.height / 2 };
      find("#board").dispatchEvent(new MouseEvent("click", { ...at, bubbles: true }));
    },
  };
  await acts[kind]();
  await settle();
  const nodes = { "": "" };
  let last = "";
  for (const item of document.querySelectorAll("#moves .move, #moves .comment")) {
    last = item.dataset.path ?? last;
    nodes[last] = item.dataset.path ? "" : item.textContent;
  }
  const [rule, size] = [...document.querySelectorAll("header select")].map((it) => it.value);
  const path = find('#moves [aria-current="true"]')?.dataset.path ?? "";
  const mode = find('#tabs [aria-pressed="true"]').textContent;
  return { board: { nodes, rule, size }, path, mode, error: find(".notice.error")?.textContent };
}

/** The studies that undo reaches, each as its states from the first to the present. */
class Model {
  studies = [{ states: [{ nodes: { "": "" }, rule: "freestyle", size: "15×15" }], redos: [] }];
  undone = [];

  get study() {
    return this.studies.at(-1);
  }

  get board() {
    return this.study.states.at(-1);
  }

  /** Comments that follow each other at one node are one step. */
  change(change, typedAt) {
    const board = structuredClone(this.board);
    change(board);
    const { study } = this;
    const isRun =
      typedAt !== undefined && study.states.at(-1).typedAt === typedAt && !study.redos.length;
    if (isRun) study.states.pop();
    study.states.push(Object.defineProperty(board, "typedAt", { value: typedAt }));
    study.redos = [];
    this.undone = [];
  }

  open(board) {
    this.studies.push({ states: [{ ...this.board, nodes: { "": "" }, ...board }], redos: [] });
    this.undone = [];
  }

  undo() {
    if (this.study.states.length > 1) this.study.redos.push(this.study.states.pop());
    else if (this.studies.length > 1) {
      this.undone.push({ study: this.studies.pop(), redos: this.study.redos.length });
    }
  }

  redo() {
    const next = this.undone.at(-1);
    if (this.study.redos.length > (next?.redos ?? 0))
      this.study.states.push(this.study.redos.pop());
    else if (next) this.studies.push(this.undone.pop().study);
  }
}

export function wandering(visit) {
  visit(`a random walk of ${ACTIONS} actions loses no move and no comment`, async (user, host) => {
    const [below, model, kept] = [
      randomBelow(Number(process.env.SEED ?? 28)),
      new Model(),
      new Set(),
    ];
    const any = (items) => items[below(items.length)];
    const act = (...action) => user.page.evaluate(perform, action);
    let [path, mode] = ["", "Analyse"];
    const isBelow = (other) => other === path || other.startsWith(`${path} `);

    // Stones go on every other point, so that no line ever ends in a five or a foul.
    const place = () => {
      const [x, y] = [2 * below(5), 2 * below(5)];
      const [point, steps] = [`${"abcdefghi"[x]}${y + 1}`, path.split(" ").filter(Boolean)];
      const next = [...steps, "BW"[steps.length % 2] + point].join(" ");
      const isNew = !steps.some((step) => step.slice(1) === point) && !(next in model.board.nodes);
      if (isNew && mode !== "Play")
        model.change(({ nodes }) => Object.assign(nodes, { [next]: "" }));
      return act("place", [x, y]);
    };
    const comment = (turn) => {
      model.change(({ nodes }) => Object.assign(nodes, { [path]: `note ${turn}` }), path);
      return act("comment", `note ${turn}`);
    };
    const remove = () => {
      if (path) {
        model.change(({ nodes }) => {
          for (const other of Object.keys(nodes).filter(isBelow)) delete nodes[other];
        });
      }
      return act("press", "Delete from this move on");
    };
    const promote = async () => {
      if (await user.page.locator('.variation [aria-current="true"]').count())
        model.change(() => {});
      return act("press", "Make this the main line");
    };
    const changeRule = () => {
      const rule = any(["freestyle", "standard", "caro"].filter((it) => it !== model.board.rule));
      // An empty board that was never changed is replaced.
      if (model.study.states.length + model.study.redos.length === 1) model.open({ rule });
      else model.change((board) => Object.assign(board, { rule }));
      return act("pick", "Rule", rule);
    };
    const resize = () => {
      const size = any(["9×9", "15×15", "20×20"].filter((it) => it !== model.board.size));
      model.open({ size });
      return act("pick", "Board size", size);
    };
    const reload = async () => {
      await user.page.reload();
      return act("look");
    };
    const jump = () => {
      const target = any(Object.keys(model.board.nodes));
      return target ? act("jump", target) : act("key", { key: "Home" });
    };
    const choices = [
      [300, place],
      [
        110,
        () => act("key", { key: any(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "End"]) }),
      ],
      [110, jump],
      [130, comment],
      [30, remove],
      [40, promote],
      [90, () => model.undo() ?? act("key", { key: "z", ctrlKey: true })],
      [60, () => model.redo() ?? act("press", "Redo")],
      [60, () => act("press", any(["Analyse", "Analyse", "Review", "Solve", "Play"]))],
      [
        25,
        () =>
          act(
            "setting",
            ...any([
              ["Count rows", any(["top", "bottom"])],
              ["Theme", any(["light", "dark"])],
            ]),
          ),
      ],
      [20, changeRule],
      [5, resize],
      [5, () => model.open() ?? act("press", "New")],
      [15, reload],
    ].flatMap(([weight, choice]) => Array(weight).fill(choice));

    // A small window is quicker to paint.
    await user.page.setViewportSize({ width: 640, height: 400 });
    await user.open();
    for (let turn = 0; turn < ACTIONS; turn += 1) {
      const choice = any(choices);
      const seen = await choice(turn);
      assert.deepEqual(seen.board, model.board, `action ${turn}: ${choice}`);
      assert.equal(seen.error, undefined);
      path = seen.path;
      mode = seen.mode;
      if (model.study.states.length > 1) kept.add(model.study);
    }

    // Every study that was left along the way is still in the list, as it was left.
    const text = ({ nodes, rule, size }) =>
      JSON.stringify([Object.entries(nodes).sort(), rule, size]);
    const found = new Set();
    // Opening the oldest makes it the newest, so each comes once.
    for (const _ of readdirSync(host.studies).filter((name) => name.endsWith(".wuzi"))) {
      await user.press("Open");
      await user.sees("#studies b");
      while (await user.button("Show more").count()) await user.press("Show more");
      await user.page.locator("#studies .entry").last().click();
      await user.page.locator("dialog").waitFor({ state: "hidden" });
      found.add(text((await act("look")).board));
    }
    assert.ok(kept.size > 5);
    for (const study of kept) assert.ok(found.has(text(study.states.at(-1))));
  });
}
