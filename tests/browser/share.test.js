// Links, the back button, and visits without a network.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cp, readFile, readdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { after, test } from "node:test";

import { host } from "./support/host.js";
import { natmal } from "./support/program.js";
import { ROOT, bars, download, drop, offer, open, paste, stage } from "./support/visit.js";

const { visit, file, folder, site, browser, close } = await stage();
after(close);

const TEXT = "바다 여행을 간다.\n바다 여행이 좋다.";

async function copiedLink(page) {
  await page.getByRole("button", { name: "Share this view" }).click();
  await page.getByRole("button", { name: "Copy the link" }).click();
  await page.getByText("Copied.").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("the link holds the view and its settings, and none of the text", async (t) => {
  const page = await visit(t);
  await paste(page, TEXT);
  await open(page, "Keywords");
  await page.getByRole("button", { name: "Pairs" }).click();
  const link = await copiedLink(page);
  assert.equal(link, `${site.url}#view=keywords&ngram=2`);

  const other = await visit(t, { address: link });
  await other.getByRole("button", { name: "Try the sample" }).click();
  await other.locator(".bar").first().waitFor();
  assert.match((await bars(other))[0], /^\S+ \S+ \d+$/);
});

test("the link holds a hosted model, and says that a dropped one stays behind", async (t) => {
  const model = join(folder, "sea.natmal");
  natmal("train", "embeddings", await file("sea.txt", `${TEXT}\n`.repeat(50)), "-o", model, "--dim", "8");
  const [address] = natmal("share", model, "--to", folder, "--url", new URL("/files/", site.url).href, "--page", site.url).match(/http\S+#\S+/);
  const page = await visit(t, { address, permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByText("SHA-256 verified").waitFor();
  await open(page, "Models");
  const other = await visit(t, { address: await copiedLink(page) });
  await other.locator(".facts").getByText("sea", { exact: true }).waitFor();

  await page.keyboard.press("Escape");
  await drop(page, model);
  await page.getByText("from this device").waitFor();
  assert.doesNotMatch(await copiedLink(page), /model=/);
  await page.getByText("is only on this device").waitFor();
});

test("back and forward lead through views and tabs, and close a panel", async (t) => {
  const page = await visit(t);
  await paste(page, TEXT);
  await open(page, "Keywords");
  await page.getByRole("button", { name: "Cloud" }).click();
  await page.locator(".cloud text").first().click();
  await page.getByRole("dialog").waitFor();
  await page.goBack();
  await page.getByRole("region", { name: "The top 20" }).waitFor();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.goBack();
  assert.equal(await page.locator("main textarea").inputValue(), TEXT);
  await page.goForward();
  await page.goForward();
  await page.locator(".cloud").waitFor();
});

/** A tab whose service worker has put the page away. */
async function keptPage(t, url) {
  const context = await browser.newContext({ locale: "en-US" });
  t.after(() => context.close());
  const page = await context.newPage();
  await page.goto(url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return page;
}

test("after one visit the page works without its host, and so does a model that was used once", async (t) => {
  const own = await host({ "/natmal/": join(ROOT, "dist") });
  t.after(own.close);
  const first = await keptPage(t, own.url);
  await open(first, "Vectors");
  await first.locator(".scatter").waitFor();
  await first.close();
  own.close();

  const page = await first.context().newPage();
  await page.goto(`${own.url}#view=keywords`);
  await page.getByRole("button", { name: "Try the sample" }).click();
  assert.match(String((await download(offer(page, "All keywords", "CSV"))).bytes), /word,count/);
  await open(page, "Vectors");
  await page.locator(".scatter").waitFor();
  await open(page, "Write");
  assert.match(await page.getByRole("alert").first().textContent(), /isn't on this device yet/);
});

/** Turns a built page into a later build, with another worker and a sample of one line. */
async function update(page) {
  for (const path of await readdir(page, { recursive: true })) {
    if (basename(path) !== path) await rename(join(page, path), join(page, basename(path)));
  }
  for (const entry of await readdir(page, { withFileTypes: true })) {
    if (entry.isDirectory()) await rm(join(page, entry.name), { recursive: true });
  }
  const html = await readFile(join(page, "index.html"), "utf8");
  await writeFile(join(page, "index.html"), html.replace(/<meta name="(file:|build)[^>]*>/g, ""));
  await writeFile(join(page, "worker_loader.js"), "\n", { flag: "a" });
  await writeFile(join(page, "sample-news.jsonl"), '{"text": "고래가 온다"}\n');
  await cp(join(ROOT, "frontend", "offline.js"), join(page, "offline.js"));
  execFileSync(join(ROOT, "scripts", "stamp"), { env: { ...process.env, TRUNK_STAGING_DIR: page } });
}

test("an update leaves an open tab its own files, and a new tab has only the new", async (t) => {
  const copy = join(folder, "hosted");
  await cp(join(ROOT, "dist"), copy, { recursive: true });
  const own = await host({ "/": copy }, { "cache-control": "max-age=600" });
  t.after(own.close);
  const old = await keptPage(t, own.url);
  const oldWorker = await old.locator('meta[name="file:worker_loader.js"]').getAttribute("content");
  const sample = async (page) => {
    await page.locator(".source .primary").click();
    await page.locator(".bar").first().waitFor();
    return bars(page);
  };
  await update(copy);

  const context = old.context();
  const updated = await context.newPage();
  await updated.goto(own.url);
  assert.deepEqual(await sample(updated), ["고래 1"]);
  assert.ok(updated.workers().length && updated.workers().every((worker) => !worker.url().endsWith(oldWorker)));
  await updated.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 50));
  });
  assert.equal((await sample(old)).length, 12);

  own.close();
  const successor = context.serviceWorkers().at(-1);
  await Promise.all([old.close(), updated.close()]);
  await successor.evaluate(async (file) => {
    while (await caches.match(file)) await new Promise((resolve) => setTimeout(resolve, 50));
  }, oldWorker);
  const offline = await context.newPage();
  await offline.goto(own.url);
  assert.notEqual(await offline.locator('meta[name="file:worker_loader.js"]').getAttribute("content"), oldWorker);
  // The new build's worker analyses the study that was saved last, which is the old tab's.
  await offline.locator(".bar").first().waitFor();
  assert.equal((await bars(offline)).length, 12);
});
