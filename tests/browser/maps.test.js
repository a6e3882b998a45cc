// The bundled vectors, the map, and similarity by meaning.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";

import { ROOT, bars, open, paste, rows, settled, stage } from "./support/visit.js";

const { visit, site, close } = await stage();
after(close);

const PROGRAM = process.env.NATMAL ?? join(ROOT, "target", "debug", "natmal");
const VECTORS = join(ROOT, "frontend", "assets", "ko-vectors.natmal");
const NEWS = "은행이 대출 금리를 올렸다.\n강아지가 공원에서 달린다.\n검찰이 구속 영장을 청구했다.";

const labels = (page) =>
  page.locator(".scatter text").evaluateAll((texts) => texts.map((text) => ({ word: text.textContent, ...text.getBoundingClientRect().toJSON() })));

/** Waits until the map has been drawn where it stands. */
const rested = (page) => page.locator('.layer[style*="translate(0.0px, 0.0px) scale(1.0000)"]').waitFor();

async function withText(t, text, view) {
  const page = await visit(t);
  await paste(page, text);
  await settled(page);
  await open(page, view);
  await settled(page);
  return page;
}

test("the page and the program place words alike", async (t) => {
  for (const method of ["tsne", "pca"]) {
    const page = await visit(t, { address: `${site.url}#view=vectors&map=${method}&dots=200` });
    await page.getByText("Coordinates", { exact: true }).click();
    const drawn = await rows(page, "Coordinates");
    const lines = execFileSync(PROGRAM, ["map", VECTORS, "--method", method, "--top", "200", "--format", "jsonl"], { encoding: "utf8", stdio: "pipe" });
    const written = lines.trim().split("\n").map((line) => JSON.parse(line));
    assert.ok(drawn.length > 20);
    drawn.forEach(([word, x, y], row) => {
      assert.equal(word, written[row].word);
      assert.ok(Math.abs(x - written[row].x) < 0.001 && Math.abs(y - written[row].y) < 0.001, `${method}: ${word} is at ${x}, ${y}`);
    });
  }
});

test("labels never overlap, and the map pans, zooms and finds", async (t) => {
  const page = await visit(t, { address: `${site.url}#view=vectors&map=pca&dots=3000` });
  const map = page.getByRole("application");
  const checked = async () => {
    await rested(page);
    const boxes = await labels(page);
    const covers = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert.deepEqual(boxes.filter((a) => boxes.some((b) => covers(a, b))), []);
    return boxes;
  };
  await map.waitFor();
  const first = await checked();
  assert.ok(first.length > 40);
  for (const key of ["+", "+", "+"]) await map.press(key);
  const zoomed = await checked();
  assert.ok(zoomed.some(({ word }) => first.every((box) => box.word !== word)));

  await page.getByRole("searchbox", { name: "Find on the map" }).fill("축구");
  await page.locator(".scatter text.marked").first().waitFor();
  await rested(page);
  await map.hover();
  await page.locator('.tip:has-text("축구")').waitFor();
  const { x, y, width, height } = await map.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 90, y + height / 2 + 40, { steps: 3 });
  await page.mouse.up();
  await checked();
  await page.mouse.click(x + width / 2 + 90, y + height / 2 + 40);
  await page.getByRole("heading", { name: "Nearest to 축구" }).waitFor();
  assert.ok((await bars(page)).some((bar) => /야구|농구|축구/.test(bar)));
});

test("one paragraph is enough for a map, axes and the picture", async (t) => {
  const page = await withText(t, NEWS.replaceAll("\n", " "), "Vectors");
  const place = async (word) => (await labels(page)).find((label) => label.word === word);
  await page.getByRole("button", { name: "My axes" }).click();
  await page.getByRole("searchbox", { name: "Left" }).fill("동물");
  await page.getByRole("searchbox", { name: "Right" }).fill("금융");
  await page.keyboard.press("Enter");
  await page.locator('.pole:text-is("금융")').waitFor();
  await settled(page);
  assert.ok((await place("강아지")).right < (await place("은행")).left);

  await open(page, "Similarity");
  await settled(page);
  assert.deepEqual(await page.locator("ol.numbered li").allTextContents(), NEWS.split("\n").map((line, index) => `${index + 1}${line}`));
  const [before, changed] = await page.locator(".arrows").all();
  const drawing = await changed.innerHTML();
  await before.press("ArrowRight");
  await page.waitForFunction((drawing) => document.querySelectorAll(".arrows")[1].innerHTML !== drawing, drawing);
  assert.doesNotMatch(await page.locator("main").innerHTML(), /NaN/);
});

test("a sentence finds a document by meaning, and says through which words", async (t) => {
  const page = await withText(t, NEWS, "Similarity");
  await page.getByRole("searchbox", { name: "Find documents like this sentence" }).fill("고양이가 뛰었다");
  await page.keyboard.press("Enter");
  const best = page.locator(".matches li").first();
  assert.match(await best.textContent(), /강아지가 공원에서.*고양이 ≈ 강아지/);
  assert.doesNotMatch(decodeURIComponent(page.url()), /고양이/);
  await page.getByRole("button", { name: "Words only" }).click();
  await page.getByText("No document holds").waitFor();
});
