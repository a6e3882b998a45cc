// Times the page on JSON Lines files of news and headlines, and prints milliseconds as JSON. See page.py.

import { readFile } from "node:fs/promises";

import { bars, drop, open, paste, settled, stage } from "../tests/browser/support/visit.js";

const [news, headlines, large] = process.argv.slice(2);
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

/**
 * From a word's panel to the painting of the keywords that the change leads to.
 * @param {import("playwright-core").Page} page
 * @param {string} bar The word and its count, which the change must alter.
 * @param {string[]} steps A button's name; if it asks for text, that text and the next button's name.
 */
async function timeRefining(page, bar, [name, typed, confirming = name]) {
  await page.getByRole("button", { name: bar, exact: true }).click();
  await settled(page);
  const panel = page.getByRole("dialog");
  if (typed) {
    await panel.getByRole("button", { name }).click();
    await panel.getByRole("searchbox").fill(typed);
  }
  const done = `main:not(:has(.bar[aria-label="${bar}"])) .bar`;
  return panel.getByRole("button", { name: confirming, exact: true }).evaluate(timeUse, { done });
}

/** The most memory that any tab's process has had, in MB. */
async function peakMemory() {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const tabs = processInfo.filter(({ type }) => type === "renderer");
  const statuses = await Promise.all(tabs.map(({ id }) => readFile(`/proc/${id}/status`, "utf8")));
  return Math.max(...statuses.map((status) => Number(status.match(/VmHWM:\s*(\d+)/)?.[1]) * 0.001024));
}

/** The cleaned text's most frequent pair is kept whole, and its most frequent words are merged and stopped. */
async function refined() {
  const page = await pageWith(large);
  await page.getByRole("button", { name: "Clean all" }).click();
  await open(page, "Keywords");
  /** @type {(bar: string | null) => string} */
  const wordOf = (bar) => (bar ?? "").replace(/ \S+$/, "");
  const top = async () => (await bars(page)).map(String);
  await page.getByRole("button", { name: "Pairs" }).click();
  const pairs = (await top()).map(wordOf);
  await page.getByRole("button", { name: "Words", exact: true }).click();
  /** @type {(pair: string, bar: string) => boolean} */
  const holds = (pair, bar) => pair.split(" ").includes(wordOf(bar));
  const words = await top();
  const phrase = pairs.find((pair) => words.some((bar) => holds(pair, bar))) ?? "";
  const whole = await timeRefining(page, words.filter((bar) => holds(phrase, bar))[0], ["Keep a phrase", phrase, "Keep whole"]);
  const [first, second] = await top();
  const merged = await timeRefining(page, second, ["Merge with", wordOf(first), "Merge"]);
  const stopped = await timeRefining(page, (await top())[0], ["Make it a stopword"]);
  const memory = await peakMemory();
  await page.close();
  return { whole, merged, stopped, memory };
}

const refining = await refined();
const articles = (await readFile(news, "utf8")).split("\n", 5).map((line) => JSON.parse(line));
const pastes = [];
for (const { title, body } of articles) pastes.push(await pasted(`${title}\n${body}`));
const graphs = { ranked: await ranked(), redrawn: await redrawn() };
console.log(JSON.stringify({ pasted: pastes.sort((a, b) => a - b)[2], topics: await topics(), ...graphs, ...refining, ...(await dropped()) }));
await close();
