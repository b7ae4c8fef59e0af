// The browsers, and tests that have a visitor in one.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import { chromium, firefox } from "playwright-core";
import { newFolder } from "./hosts.js";
import { Visitor } from "./visitor.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const find = (name) =>
  execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

const chromiumOptions = () => ({
  executablePath: process.env.CHROMIUM ?? find("chromium"),
  args: ["--disable-gpu", "--disable-quic"],
});

export const launch = () => chromium.launch(chromiumOptions());

/** A browser that keeps its data in this folder, as a person's does. */
const launchWithProfile = (folder) =>
  chromium.launchPersistentContext(folder, { ...chromiumOptions(), locale: "en-GB" });

/** The system's own Firefox, by WebDriver BiDi. Playwright 1.65 needs a newer one than ESR 153. */
export const launchFirefox = () =>
  firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? find("firefox-esr"),
  });

/**
 * Gives a `test` whose body has a new visitor to a new host. An error in the page fails it.
 *
 * The analysis starts switched off unless the test asks for `engine`, as it would take a core.
 */
export function visiting(startHost, launchBrowser = launch) {
  let browser;
  before(async () => {
    browser = await launchBrowser();
  });
  after(() => browser?.close());
  return (name, body, { engine = false, start = startHost, ...options } = {}) =>
    test(name, async () => {
      const context = await browser.newContext({ locale: "en-GB", ...options });
      const [host, errors] = [await start(), []];
      context.on("weberror", (error) => errors.push(error.error()));
      if (!engine) await context.addInitScript(switchAnalysisOff);
      try {
        await body(new Visitor(await context.newPage(), host.url), host);
      } finally {
        await context.close();
        await host.close();
        assert.deepEqual(errors, []);
      }
    });
}

/**
 * Gives `body` a way to close the browser and open it again. `restart` gives the host for the next
 * browser, which for `wuzi web` is on another port.
 */
export async function returning(startHost, restart, body) {
  const profile = newFolder();
  let [host, browser] = [await startHost()];
  const reopen = async () => {
    if (browser) {
      await browser.close();
      host = await restart(host);
    }
    browser = await launchWithProfile(profile);
    await browser.addInitScript(switchAnalysisOff);
    const user = new Visitor(browser.pages()[0], host.url);
    await user.open();
    return user;
  };
  try {
    await body(reopen);
  } finally {
    await browser?.close();
    await host.close();
  }
}

export function switchAnalysisOff() {
  if (location.protocol === "http:") localStorage["wuzi-settings-1"] ??= '{"engine":"off"}';
}
