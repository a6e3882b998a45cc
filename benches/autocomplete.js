// Times the Write view on a JSON Lines file of text, and prints milliseconds as JSON. See autocomplete.py.

import { readFile } from "node:fs/promises";

import { open, settled, stage } from "../tests/browser/support/visit.js";

const lines = (await readFile(process.argv[2], "utf8")).trim().split("\n");
/** @type {string[]} */
const [typed, ...others] = lines.map((line) => JSON.parse(line).body);
const { browser, site, close } = await stage();
const page = await browser.newPage({ locale: "en-US" });
page.setDefaultTimeout(120_000);
await page.goto(site.url, { waitUntil: "networkidle" });
await page.evaluate((text) => localStorage.setItem("natmal.writing", text), others.join("\n").slice(0, 200_000));

const opening = performance.now();
await open(page, "Write");
await settled(page);
const opened = performance.now() - opening;

/** Runs in the page. From each change of the text to the suggestions' change, where they do change. */
function watch() {
  /** @type {number[]} */
  const times = [];
  let start = 0;
  addEventListener("input", () => (start = performance.now()), true);
  const observer = new MutationObserver(() => times.push(performance.now() - start));
  observer.observe(document.getElementById("suggestions") ?? document, { subtree: true, childList: true, characterData: true });
  return times;
}

await page.getByRole("textbox").focus();
await page.keyboard.insertText(`${others.slice(0, 7).join("\n")}\n`);
await page.getByRole("option").first().waitFor();
const watcher = await page.evaluateHandle(watch);
await page.keyboard.type(typed.slice(0, 200), { delay: 60 });
const times = (await watcher.jsonValue()).sort((a, b) => a - b);
const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(share * times.length)]);
console.log(JSON.stringify({ "Opening the view": opened, "A key to its suggestions, median": median, "95th percentile": slow }));
await close();
