// What a person does in the page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

/** Only a failure waits this long. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/** Black has a VCF of two moves. */
export const OPEN_THREE = "h8a1i8a3j8a5";
/** White's a5 ignores an open three, and black makes five. */
export const LOST_GAME = "h8h9i8i9j8a5g8k8f8";
/** White's block at l8 would have made an open four. */
export const MISSED_BLOCK = "#black=h8i8j8k8&white=g8l9l10l11&first=white&moves=a5l8";
/** Black's h8 makes two open threes. */
export const DOUBLE_THREE = "#black=f8g8h7h6&white=a1a4a15o15&first=black";

export const stones = (count) => new RegExp(`^([a-o]\\d+){${count}}$`);

export async function eventually(read, expected) {
  const matches = (value) =>
    expected instanceof RegExp ? expected.test(value) : value === expected;
  const deadline = Date.now() + PATIENCE_MS;
  let value = await read();
  while (!matches(value) && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 25));
    value = await read();
  }
  assert.ok(matches(value), `expected ${expected}, but found ${value}`);
  return value;
}

/** Runs in the page, until it has been drawn with no request left. */
async function settle() {
  do await new Promise(requestAnimationFrame);
  while (document.querySelector("main")?.ariaBusy !== "false");
}

/** A person at one tab. Points are named as the board shows them, with rows from the bottom. */
export class Visitor {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    page.setDefaultTimeout(PATIENCE_MS);
  }

  async newTab(url = this.url) {
    return new Visitor(await this.page.context().newPage(), url);
  }

  async open(link = "") {
    await this.page.goto(this.url + link);
    await this.rest();
  }

  /** Waits until the page has done, and stored, all that it was asked. */
  async rest() {
    await this.page.locator('main[aria-busy="false"]').waitFor();
    await this.page.evaluate(settle);
  }

  /** The page draws in the frame after an act, and a person aims only at what has been drawn. */
  look() {
    return this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async reload() {
    await this.rest();
    await this.page.reload();
    await this.rest();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async press(...names) {
    for (const name of names) {
      await this.look();
      await this.button(name).last().click();
    }
  }

  async type(...keys) {
    await this.look();
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async pick(label, option) {
    await this.look();
    await this.page.getByRole("combobox", { name: label }).selectOption(option);
  }

  async choose(label, option) {
    await this.look();
    await this.page.getByRole("group", { name: label }).getByText(option).click();
  }

  get commentField() {
    return this.page.getByRole("textbox", { name: "Comment" });
  }

  async comment(text) {
    await this.rest();
    await this.commentField.fill(text);
    await this.commentField.blur();
  }

  hasComment(expected) {
    return eventually(() => this.commentField.inputValue(), expected);
  }

  /** Where a point's column and row are labelled. */
  place(point) {
    return this.page.evaluate((point) => {
      const labels = [...document.querySelectorAll(".coordinates text")];
      const box = (text) => labels.find((it) => it.textContent === text).getBoundingClientRect();
      const [column, row] = [box(point[0]), box(point.slice(1))];
      return [column.x + column.width / 2, row.y + row.height / 2];
    }, point);
  }

  async click(...points) {
    await this.look();
    for (const point of points) await this.page.mouse.click(...(await this.place(point)));
  }

  async tap(point) {
    await this.look();
    await this.page.touchscreen.tap(...(await this.place(point)));
  }

  sees(selector, text = "") {
    return this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  async lacks(selector) {
    await this.rest();
    assert.equal(await this.page.locator(selector).count(), 0, selector);
  }

  /** The points that have these marks. */
  points(selector) {
    return this.page.evaluate((selector) => {
      const rows = document.querySelectorAll('.coordinates text[x="13"]').length;
      const names = [...document.querySelectorAll(`#board ${selector}`)].map(
        (it) => it.dataset.point,
      );
      return names.map((name) => name[0] + (rows + 1 - name.slice(1))).join("");
    }, selector);
  }

  /** Waits for the board to show these stones, in this order. */
  has(expected, selector = ".stone") {
    return eventually(() => this.points(selector), expected);
  }

  /** Waits for the list's main line to be these moves. */
  hasMainLine(expected) {
    const names = () => this.page.locator(".trunk .move").allTextContents();
    return eventually(
      async () => (await names()).map((name) => /[a-v]\d+/.exec(name)?.[0]).join(""),
      expected,
    );
  }

  hasLink(expected) {
    return eventually(() => this.page.evaluate(() => location.hash), expected);
  }

  /** Sends the page an event that carries a file or a text. */
  async hand(type, { name, text }) {
    const send = ([type, name, text]) => {
      const data = new DataTransfer();
      if (name) data.items.add(new File([text], name));
      else data.setData("text", text);
      const event = new Event(type, { bubbles: true, cancelable: true });
      document.activeElement.dispatchEvent(
        Object.assign(event, { dataTransfer: data, clipboardData: data }),
      );
    };
    await this.look();
    await this.page.evaluate(send, [type, name, text]);
  }

  async openFile(name, content) {
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
    await this.look();
    if (!(await this.page.locator("#picker").count()))
      await this.page.locator("nav button").nth(1).click();
    await this.page.locator("#picker").setInputFiles(file);
    await this.rest();
  }

  async downloadBy(...names) {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.press(...names),
    ]);
    return readFile(await download.path());
  }

  download(format) {
    return this.downloadBy("Save", format);
  }

  async sgf() {
    return (await this.download("SGF")).toString();
  }

  async review() {
    await this.press("Review", "Review the game");
    await this.button("Review again").waitFor();
  }

  async startGame(level = "1") {
    await this.press("Play");
    await this.pick("Level", level);
    await this.press("Start the game");
    await this.sees("#turn");
  }
}
