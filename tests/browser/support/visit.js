// A visit to the built page, which fails its test if anything leaves the origin or goes wrong unseen.

import assert from "node:assert/strict";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { launch } from "./chromium.js";
import { host } from "./host.js";

/** @typedef {import("playwright-core").Page} Page */

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

/**
 * The page under a sub-path, a browser, and a folder that is served beside the page as `files/`.
 * @param {{webGpu?: boolean}} options
 */
export async function stage(options = {}) {
  const folder = await mkdtemp(join(tmpdir(), "natmal-"));
  const site = await host({ "/some/where/": join(ROOT, "dist"), "/files/": folder });
  const browser = await launch(options);
  return {
    folder,
    site,
    browser,

    /**
     * @param {string} name
     * @param {string | Uint8Array} content
     */
    async file(name, content) {
      const path = join(folder, name);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, content);
      return path;
    },

    /**
     * @param {import("node:test").TestContext} test
     * @param {{address?: string, allowed?: string[], errors?: RegExp} & import("playwright-core").BrowserContextOptions} options
     *   `allowed` lists the addresses on other origins that may be asked for, and `errors` matches those that the test causes.
     */
    async visit(test, { address = site.url, allowed = [], errors, ...options } = {}) {
      // A service worker would hide requests from the tests that answer them themselves.
      const context = await browser.newContext({ locale: "en-US", serviceWorkers: "block", ...options });
      const watch = watched(context, errors);
      test.after(async () => {
        await context.close();
        watch.check(new URL(site.url).origin, allowed);
      });
      const page = await context.newPage();
      await Promise.all([page.waitForEvent("requestfinished", isWorkerCode), page.goto(address)]);
      return page;
    },

    async close() {
      await browser.close();
      site.close();
      await rm(folder, { recursive: true });
    },
  };
}

/**
 * The worker fetches this itself, so seeing it shows that the worker's requests are seen.
 * @param {import("playwright-core").Request} request
 */
const isWorkerCode = (request) => request.url().endsWith("worker_bg.wasm");

/**
 * @param {import("playwright-core").BrowserContext} context
 * @param {RegExp} [expected]
 */
function watched(context, expected) {
  /** @type {import("playwright-core").Request[]} */
  const requests = [];
  /** @type {string[]} */
  const errors = [];
  context.on("request", (request) => requests.push(request));
  context.on("weberror", (error) => errors.push(error.error().message));
  context.on("console", (message) => {
    const isNetwork = /Failed to load resource|CORS policy/.test(message.text());
    if (message.type() === "error" && !isNetwork) errors.push(message.text());
  });
  return {
    /** @type {(origin: string, allowed: string[]) => void} */
    check(origin, allowed) {
      assert.deepEqual(errors.filter((error) => !expected?.test(error)), []);
      for (const request of requests) {
        const url = new URL(request.url());
        assert.ok(url.origin === origin || allowed.includes(url.href), `${url} was asked for`);
        assert.deepEqual([request.method(), url.search], ["GET", ""], `${url} carries data`);
      }
    },
  };
}

/**
 * Drops files or folders as the system's file manager does.
 * @param {Page} page
 * @param {string[]} files
 */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    const data = { items: [], files, dragOperationsMask: 1 };
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
  }
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.locator("main textarea").focus();
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+V");
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function open(page, name) {
  await page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
  await page.getByRole("heading", { level: 1 }).waitFor();
  await page.locator(`nav [aria-current]:text-is("${name}")`).waitFor();
}

/**
 * Waits until every result on the page is up to date.
 * @param {Page} page
 */
export async function settled(page) {
  await page.waitForFunction(() => {
    const state = /** @type {{calmFrames?: number}} */ (window);
    const isBusy = document.querySelector("[aria-busy=true], .activity, .waiting, .chart:empty");
    // yew draws a large change over several tasks, so one calm frame proves nothing.
    state.calmFrames = isBusy ? 0 : (state.calmFrames ?? 0) + 1;
    return state.calmFrames > 5 && delete state.calmFrames;
  });
}

/**
 * The bars of the page's first chart, as in "서울 3".
 * @param {Page} page
 */
export async function bars(page) {
  await settled(page);
  const bars = page.locator(".chart").first().locator(".bar");
  return bars.evaluateAll((bars) => bars.map((bar) => bar.getAttribute("aria-label")));
}

/**
 * The cells of the rows that a table has drawn.
 * @param {Page} page
 * @param {string} name
 */
export async function rows(page, name) {
  await settled(page);
  const rows = page.locator(`.scroller[aria-label="${name}"] tbody tr[aria-rowindex]`);
  return rows.evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
}

/**
 * The file that a press on a button gives.
 * @param {import("playwright-core").Locator} button
 */
export async function download(button) {
  const [file] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

/**
 * A format's button in the row of downloads with this title.
 * @param {Page} page
 * @param {string} title
 * @param {string} format
 */
export function offer(page, title, format) {
  return page.getByRole("group", { name: `Download: ${title}`, exact: true }).getByRole("button", { name: format });
}

/**
 * Shows every view of the page, and every tab of a view, one after another.
 * @param {Page} page
 * @param {(name: string) => Promise<void>} look
 */
export async function tour(page, look) {
  for (const view of await page.getByRole("navigation").getByRole("link").allTextContents()) {
    await open(page, view);
    await settled(page);
    await look(view);
    for (const tab of (await page.locator(".tabs button").all()).slice(1)) {
      await tab.click();
      await settled(page);
      // Related words wait for a word to be chosen.
      for (const chip of await page.locator("main:has(.empty) .chip >> nth=0").all()) await chip.click();
      await settled(page);
      await look(`${view}, ${await tab.textContent()}`);
    }
  }
}
