// garu-ko's wasm tagger in Chromium, on the first articles of a JSON Lines file. Prints MB/s.

import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { launch } from "../../tests/browser/support/chromium.js";
import { host } from "../../tests/browser/support/host.js";
import { ROOT } from "../../tests/browser/support/visit.js";

const lines = (await readFile(process.argv[2], "utf8")).split("\n", 300);
const texts = lines.map((line) => JSON.parse(line)).flatMap(({ title, body }) => [title, body]);
const site = await host({ "/": join(ROOT, "node_modules", "garu-ko") });
const browser = await launch();
const page = await browser.newPage();
await page.goto(site.url);
const milliseconds = await page.evaluate(async (texts) => {
  const { Garu, splitSentences } = await import(`${location.origin}/dist/index.js`);
  const garu = await Garu.load({ modelUrl: "/models/base.gmdl" });
  const sentences = texts.flatMap((text) => splitSentences(text));
  const start = performance.now();
  for (const { text } of sentences) garu.analyze(text);
  return performance.now() - start;
}, texts);
console.log(Buffer.byteLength(texts.join("")) / 1000 / milliseconds);
await browser.close();
site.close();
