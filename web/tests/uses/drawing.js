// Labels, marks, turning the board, and pictures.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { WUZI } from "../support/hosts.js";

export function drawing(visit) {
  visit(
    "signs are placed, turned with the board, undone, and drawn as convert draws them",
    async (user) => {
      await user.open("#moves=h8i9b14");
      await user.press("Tools");
      await user.click("c3", "d4", "e5", "d4");
      await user.press("Triangle");
      await user.click("i9");
      await user.press("Text");
      await user.click("a15");
      await user.page.getByRole("textbox", { name: "Label of a15" }).fill("<好>");
      await user.type("Enter");
      await user.has("c3e5a15", ".label");

      await user.press("Turn clockwise");
      await user.has("h8i7n14");
      await user.has("i7", ".shape.triangle");
      await user.press("Mirror left and right", "Undo");
      await user.reload();
      await user.has("c13e11o15", ".label");
      await user.comment("</text><script>alert(1)</script>");

      const input = await user.sgf();
      await user.press("Save", "Picture", "Print", "Cropped");
      await user.pick("Move numbers", "2");
      await user.choose("First number", "1");
      const svg = (await user.downloadBy("SVG")).toString();
      const options = ["--style", "print", "--crop", "auto", "--from", "2", "--first-number", "1"];
      const converted = execFileSync(WUZI, ["convert", "-", "-", "--to", "svg", ...options], {
        input,
      });
      assert.equal(svg, converted.toString());
      const texts = await user.page.evaluate((svg) => {
        const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
        return [...picture.querySelectorAll("text")].map((text) => text.textContent);
      }, svg);
      assert.deepEqual(texts.slice(-5), [
        "2",
        "A",
        "C",
        "<好>",
        "</text><script>alert(1)</script>",
      ]);

      await user.press("Clear the signs");
      await user.has("", ":is(.label, .shape)");
    },
  );
}
