// Nothing is lost: to a reload, a crash, another tab, a full store or a dead worker.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";

import { ROOT, bars, download, drop, open, paste, settled, stage } from "./support/visit.js";

const { visit, file, site, close } = await stage();
after(close);

const STUDY = join(ROOT, "tests/cli/format-1.natmal-study");
const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

async function saved(page) {
  await settled(page);
  await page.getByText("Saved", { exact: true }).waitFor();
}

async function stop(page, word) {
  await page.getByRole("button", { name: new RegExp(`^${word} \\d`) }).click();
  await press(page, "Make it a stopword");
  await saved(page);
}

async function anotherTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(site.url);
  return tab;
}

/** What the committed study shows only if its text, scope, names and trained models are all there. */
async function assertWhole(page) {
  await page.getByText("11 of 12 documents").waitFor();
  await open(page, "Topics");
  await page.locator(".topics strong", { hasText: "첫 토픽" }).waitFor();
  await open(page, "Models");
  await page.getByText("trained here on your text").waitFor();
  await settled(page);
  assert.equal(await page.getByRole("alert").count(), 0);
}

test("a study file opens, and returns after a reload and after its tab has gone", async (t) => {
  const page = await visit(t);
  await drop(page, STUDY);
  await assertWhole(page);
  await saved(page);
  await page.reload();
  await assertWhole(page);
  await saved(page);
  await page.close();
  const next = await anotherTab(page);
  await next.getByRole("heading", { name: "Models", level: 1 }).waitFor();
  await assertWhole(next);
});

test("a worker that dies is replaced, with the study intact", async (t) => {
  const page = await visit(t, { errors: /killed/ });
  await drop(page, STUDY);
  await assertWhole(page);
  const [worker] = page.workers();
  await Promise.all([worker.waitForEvent("close"), worker.evaluate(() => setTimeout(() => reportError(new Error("killed")), 50))]);
  await assertWhole(page);
});

test("a damaged study file gives a message, and the open study stays", async (t) => {
  const page = await visit(t);
  await paste(page, "바다가 넓다");
  await drop(page, await file("cut.natmal-study", (await readFile(STUDY)).subarray(0, -9)));
  assert.match(await page.getByRole("alert").textContent(), /cut short/);
  assert.deepEqual(await bars(page), ["바다 1"]);
});

test("a second tab never overwrites the first's study, and a deleted one is gone", async (t) => {
  const first = await visit(t);
  await paste(first, "바다와 하늘");
  await saved(first);
  const second = await anotherTab(first);
  await press(second, "Delete");
  await press(second, "Delete for good");
  await second.getByRole("alert").getByText("open in another tab").waitFor();
  await press(second, "Continue");
  await stop(second, "바다");

  await first.bringToFront();
  await first.reload();
  await first.locator(".bar").first().waitFor();
  assert.deepEqual(await bars(first), ["바다 1", "하늘 1"]);
  assert.equal(await first.getByRole("textbox").inputValue(), "바다와 하늘");
  await press(first, "Export");
  await press(first, "Delete this study");
  await press(first, "Delete for good");
  await first.getByRole("region", { name: "Studies saved" }).waitFor();
  await first.reload();
  await first.getByRole("region", { name: "Studies saved" }).waitFor();
  assert.deepEqual([await first.locator(".saved li").count(), await first.getByRole("textbox").inputValue()], [1, ""]);
  await second.bringToFront();
  await second.reload();
  await second.locator(".bar").first().waitFor();
  assert.deepEqual(await bars(second), ["하늘 1"]);
});

test("a full or denied store says so, and the study still saves to a file", async (t) => {
  const page = await visit(t);
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize: 100_000 });
  const path = await file("large.csv", `text,key\n바다와 하늘,${randomBytes(200_000).toString("hex")}`);
  await drop(page, path);
  await page.getByRole("alert").getByText("no room").waitFor();
  await page.workers()[0].evaluate(() => Object.defineProperty(globalThis, "indexedDB", { value: undefined }));
  await page.getByRole("button", { name: "바다 1" }).click();
  await press(page, "Make it a stopword");
  await page.getByRole("alert").getByText("doesn't let the page keep").waitFor();
  await rm(path);
  await press(page, "Save to a file");
  const { name, bytes } = await download(page.getByRole("button", { name: "Study file" }));
  const other = await visit(t);
  await drop(other, await file(name, bytes));
  await other.locator(".bar").first().waitFor();
  assert.deepEqual(await bars(other), ["하늘 1"]);
});
