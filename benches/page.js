// Times the page on JSON Lines files of news and headlines, and prints milliseconds as JSON. See page.py.

import { readFile } from "node:fs/promises";

import { drop, open, paste, settled, stage } from "../tests/browser/support/visit.js";

const [news, headlines] = process.argv.slice(2);
const { browser, site, close } = await stage();

/** A fresh page whose worker has the tagger. */
async function loadedPage() {
  const page = await browser.newPage({ locale: "en-US" });
  page.setDefaultTimeout(120_000);
  await page.goto(site.url, { waitUntil: "networkidle" });
  await page.locator(".activity").waitFor({ state: "detached" });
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

/**
 * Runs in the page. From a press or a choice to the painting of what it leads to.
 * @param {Element} control
 * @param {{choice?: string, done: string}} options `done` selects what only the result has.
 * @returns {Promise<number>}
 */
function timeUse(control, { choice, done }) {
  const start = performance.now();
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(done) || document.querySelector("[aria-busy=true]")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    if (control instanceof HTMLSelectElement && choice) {
      control.value = choice;
      control.dispatchEvent(new Event("change", { bubbles: true }));
    } else if (control instanceof HTMLElement) control.click();
  });
}

/** @param {string} file */
async function pageWith(file) {
  const page = await loadedPage();
  await drop(page, file);
  await page.locator(".bar").first().waitFor();
  await settled(page);
  return page;
}

async function ranked() {
  const page = await pageWith(headlines);
  const link = page.getByRole("link", { name: "News", exact: true });
  const time = await link.evaluate(timeUse, { done: "main:has(.stories):has(.timeline) .node" });
  await page.close();
  return time;
}

/** The slowest of several changes of a setting. */
async function redrawn() {
  const page = await pageWith(news);
  await open(page, "Network");
  await page.locator(".picture-controls select").first().selectOption("200");
  await page.getByText("Settings").click();
  const times = [];
  const changes = [["Edge weight", "NPMI"], ["Edge weight", "Jaccard"], ["Together within", "A document"], ["Edge weight", "Count"]];
  for (const [label, choice] of changes) {
    await settled(page);
    const old = await page.locator(".strands path").first().getAttribute("d");
    const done = `.strands path:first-child:not([d="${old}"])`;
    times.push(await page.getByLabel(label).evaluate(timeUse, { choice, done }));
  }
  await page.close();
  return Math.max(...times);
}

const articles = (await readFile(news, "utf8")).split("\n", 5).map((line) => JSON.parse(line));
const pastes = [];
for (const { title, body } of articles) pastes.push(await pasted(`${title}\n${body}`));
const graphs = { ranked: await ranked(), redrawn: await redrawn() };
console.log(JSON.stringify({ pasted: pastes.sort((a, b) => a - b)[2], topics: await topics(), ...graphs, ...(await dropped()) }));
await close();
