// Headlines in the Write view, with the bundled model and a linked one, on wasm SIMD and WebGPU.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";

import { natmal } from "./support/program.js";
import { open, settled, stage } from "./support/visit.js";

const { visit, file, folder, site, close } = await stage({ webGpu: true });
after(close);

const TOWNS = ["서울", "부산", "대구", "인천", "광주"];
const pairs = Array.from({ length: 120 }, (_, n) => {
  const [town, count] = [TOWNS[n % 5], 2 + (n % 7)];
  return JSON.stringify({ title: `2027 ${town} 공원 ${count}곳 개장`, body: `오늘 ${town} 시는 새 공원 ${count}곳을 열었다` });
});
const model = join(folder, "parks.natmal");
natmal("train", "seq2seq", await file("parks.jsonl", pairs.join("\n")), "-o", model, "--hidden", "16", "--rate", "0.03", "--steps", "200");
const link = natmal("share", model, "--to", folder, "--url", new URL("/files/", site.url).href, "--page", site.url).trim();

async function headlines(page, article) {
  await page.getByRole("textbox", { name: "Article" }).fill(article);
  await page.locator(".headlines").waitFor();
  await settled(page);
  return page.locator(".headlines li").allTextContents();
}

/** The text that has most of the attention. */
const attended = (page) =>
  page.locator(".attention mark").evaluateAll((marks) => {
    const weight = (mark) => Number(mark.style.getPropertyValue("--weight"));
    return marks.sort((a, b) => weight(b) - weight(a))[0].textContent;
  });

test("the bundled model writes different headlines, and shows what a word drew on", async (t) => {
  const page = await visit(t);
  await open(page, "Write");
  await page.getByRole("button", { name: "Headlines" }).click();
  await page.getByText("learnt from government press releases").waitFor();
  await page.getByRole("button", { name: "Try a sample article" }).click();
  await page.locator(".headlines").waitFor();
  const written = await page.locator(".headlines li").allTextContents();
  assert.equal(new Set(written).size, 4);
  assert.match(written[0], /전통시장/);
  await page.locator(".headlines").getByRole("button", { name: "전통시장" }).first().focus();
  await settled(page);
  assert.equal(await attended(page), "전통시장");
  await open(page, "Models");
  await open(page, "Write");
  assert.match(await page.getByRole("textbox").inputValue(), /^은류시는/);
});

test("a linked model writes what the program does, on the CPU and through WebGPU", async (t) => {
  const article = "😀 오늘 대구 시는 새 공원 5곳을 열었다 <b>".normalize("NFD");
  const hosted = join(folder, decodeURIComponent(link).match(/parks-\w+\.natmal/)[0]);
  const rows = natmal("generate", hosted, await file("new.txt", article), "--top", "2", "--format", "jsonl");
  const expected = rows.trim().split("\n").map((row) => JSON.parse(row).text);
  assert.equal(expected[0], "2027 대구 공원 5곳 개장");
  for (const device of ["CPU", "GPU"]) {
    const page = await visit(t, { address: `${link}&headlines=2&device=${device.toLowerCase()}` });
    assert.deepEqual(await headlines(page, article), expected);
    await page.getByText(`Ran on the ${device}`).waitFor();
    assert.equal(await page.locator(".attention").textContent(), article);
  }
});

test("a number that the article lacks is marked, and the Models view plots both losses", async (t) => {
  const page = await visit(t, { address: link });
  await headlines(page, "오늘 대구 시는 새 공원 5곳을 열었다");
  assert.deepEqual(await page.locator(".headlines li").first().locator(".unsupported").allTextContents(), ["2027"]);
  await open(page, "Models");
  await settled(page);
  assert.deepEqual(await page.locator(".legend li").allTextContents(), ["Loss", "Validation loss"]);
});
