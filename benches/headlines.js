// Times the Write view from a pasted article to its headlines, without a GPU. See seq2seq.py.

import { readFile } from "node:fs/promises";

import { settled, stage } from "../tests/browser/support/visit.js";

const ARTICLES = 15;
const lines = (await readFile(process.argv[2], "utf8")).split("\n", ARTICLES);
const { browser, site, close } = await stage();

/**
 * Runs in the page.
 * @param {string} article
 * @returns {Promise<number>}
 */
function timed(article) {
  const [area, result] = [document.querySelector("textarea"), document.querySelector(".write .result")];
  if (!area || !result) throw new Error("the Write view isn't open");
  const start = performance.now();
  area.value = article;
  area.dispatchEvent(new InputEvent("input", { bubbles: true }));
  return new Promise((resolve) => {
    const check = () => result.ariaBusy === "false" && requestAnimationFrame(() => resolve(performance.now() - start));
    new MutationObserver(check).observe(result, { attributes: true });
  });
}

for (const headlines of [1, 4]) {
  const page = await browser.newPage({ locale: "en-US" });
  await page.goto(`${site.url}#view=write&write-headlines=true&headlines=${headlines}`, { waitUntil: "networkidle" });
  await settled(page);
  const times = [];
  for (const line of lines) times.push(await page.evaluate(timed, JSON.parse(line).body));
  times.sort((a, b) => a - b);
  console.log(headlines, Math.round(times[ARTICLES >> 1]), Math.round(times[ARTICLES - 1]));
}
await close();
