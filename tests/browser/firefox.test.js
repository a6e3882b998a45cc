// The main path in Firefox: from a file to keywords, a network, topics and their downloads.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";

import puppeteer from "puppeteer-core";

import { cp949 } from "./support/files.js";
import { host } from "./support/host.js";
import { onPath } from "./support/path.js";
import { ROOT } from "./support/visit.js";

const folder = await mkdtemp(join(tmpdir(), "natmal-"));
const site = await host({ "/some/where/": join(ROOT, "dist") });
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: onPath(["firefox-esr", "firefox"]),
  extraPrefsFirefox: { "intl.accept_languages": "en-US", "browser.download.folderList": 2, "browser.download.dir": folder },
  defaultViewport: { width: 1280, height: 900 },
});
after(async () => {
  await browser.close();
  site.close();
  await rm(folder, { recursive: true });
});

const SUBJECTS = ["바다에서 고래와 상어가 헤엄친다", "은행이 대출 금리를 올렸다", "고래가 바다로 돌아갔다"];
const TABLE = ["일자,본문", ...Array.from({ length: 60 }, (_, row) => `2026-03-${10 + (row % 9)},${SUBJECTS[row % 3]}`)];

test("a CP949 file becomes keywords, a network, topics and downloads, and the page returns offline", async () => {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const shown = (selector) => page.waitForSelector(`main:not(:has([aria-busy=true])) ${selector}`);
  const open = async (view, selector) => {
    await page.click(`nav a[href*="view=${view}"]`);
    await shown(selector);
  };
  const saved = async (format, name) => {
    await page.click(`.downloads button::-p-text(${format})`);
    return whole(join(folder, name));
  };

  await page.goto(site.url);
  await writeFile(join(folder, "기사.csv"), cp949(TABLE.join("\r\n")));
  await (await page.waitForSelector("main input[type=file]")).uploadFile(join(folder, "기사.csv"));
  await shown('.bar[aria-label="고래 40"]');

  await open("keywords", ".split .scroller[aria-label='All keywords']");
  assert.match(String(await saved("CSV", "Count.csv")), /^\ufeffword,count,docs,tfidf\r\n고래,40,40,/);
  assert.equal((await saved("xlsx", "Count.xlsx")).toString("latin1", 0, 2), "PK");
  await open("network", ".node");
  assert.match(String(await saved("SVG", "Word network.svg")), />금리<\/text>/);
  assert.ok((await saved("PNG", "Word network.png")).readUInt32BE(16) >= 2480);
  await open("topics", ".bubble");
  await page.evaluate(() => history.back());
  await shown(".node");

  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.close();
  await page.reload();
  await shown("h1");
  assert.deepEqual(errors, []);
});

/** Firefox makes an empty file first, and puts the download in its place when that is whole. */
async function whole(path) {
  for (let tries = 0; tries < 300; tries++) {
    const bytes = await readFile(path).catch(() => []);
    if (bytes.length) return bytes;
    await setTimeout(100);
  }
  assert.fail(`${path} wasn't downloaded`);
}
