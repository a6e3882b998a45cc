// Times the page on a JSON Lines file of news, and prints milliseconds as JSON. See page.py.

import { readFile } from "node:fs/promises";

import { drop, open, paste, settled, stage } from "../tests/browser/support/visit.js";

const news = process.argv[2];
const { browser, site, close } = await stage();

/** A fresh page, half a second after its last file has arrived. */
async function loadedPage() {
  const page = await browser.newPage({ locale: "en-US" });
  page.setDefaultTimeout(120_000);
  await page.goto(site.url, { waitUntil: "networkidle" });
  return page;
}

/**
 * Runs in the page. From the next paste or drop to the painting of the first and the last keywords.
 * @returns {{times: Promise<{first: number, all: number}>, stalls: number[]}}
 */
function watch() {
  const stalls = [0];
  new PerformanceObserver((tasks) => stalls.push(...tasks.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
  let start = 0;
  for (const name of ["paste", "drop"]) addEventListener(name, () => (start = performance.now()), true);
  /** @type {(selector: string) => Promise<number>} */
  const painted = (selector) =>
    new Promise((resolve) => {
      const done = () => resolve(performance.now() - start);
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(done));
      });
      observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    });
  const both = Promise.all([painted(".bar"), painted(".result[aria-busy=false] .bar")]);
  return { times: both.then(([first, all]) => ({ first, all })), stalls };
}

/** @param {string} article */
async function pasted(article) {
  const page = await loadedPage();
  const watcher = await page.evaluateHandle(watch);
  await paste(page, article);
  const { all } = await watcher.evaluate(({ times }) => times);
  await page.close();
  return all;
}

async function dropped() {
  const page = await loadedPage();
  const watcher = await page.evaluateHandle(watch);
  await drop(page, news);
  const times = await watcher.evaluate(({ times }) => times);
  await settled(page);
  for (const view of ["Keywords", "Words", "Similarity"]) {
    await open(page, view);
    await settled(page);
    for (const header of await page.locator("th button").all()) await header.click();
  }
  return { ...times, stall: await watcher.evaluate(({ stalls }) => Math.max(...stalls)) };
}

/** From the drop to the painting of twelve topics. */
async function topics() {
  const page = await loadedPage();
  const start = performance.now();
  await drop(page, news);
  await page.locator(".bar").first().waitFor();
  await open(page, "Topics");
  await page.locator(".topics li").nth(11).waitFor();
  const time = performance.now() - start;
  await page.close();
  return time;
}

const articles = (await readFile(news, "utf8")).split("\n", 5).map((line) => JSON.parse(line));
const pastes = [];
for (const { title, body } of articles) pastes.push(await pasted(`${title}\n${body}`));
console.log(JSON.stringify({ pasted: pastes.sort((a, b) => a - b)[2], topics: await topics(), ...(await dropped()) }));
await close();
