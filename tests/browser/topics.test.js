// Topics trained in the page and opened from the program, and related words.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";

import { ROOT, drop, open, rows, settled, stage } from "./support/visit.js";

const { visit, file, folder, site, close } = await stage();
after(close);

const PROGRAM = process.env.NATMAL ?? join(ROOT, "target", "debug", "natmal");
const natmal = (...options) => execFileSync(PROGRAM, options, { encoding: "utf8", stdio: "pipe" });

const THEMES = [
  ["검찰", "법원", "수사", "재판", "판사", "영장"],
  ["김치", "된장", "국수", "만두", "두부", "나물"],
  ["야구", "투수", "타자", "홈런", "감독", "관중"],
];
// Half of the documents are on the first theme, and a third on the second.
const THEME_OF = [0, 0, 0, 1, 1, 2];
let state = 1;
const random = () => (state = (state * 48271) % 2147483647) >> 8;
function article(_, line) {
  const words = THEMES[THEME_OF[line % 6]];
  const body = Array.from({ length: 24 }, () => words[random() % 6]);
  return `2021-03-0${1 + (line % 5)},${["가", "나"][line % 2]},${body.join("·")}`;
}
const corpus = await file("corpus.csv", `date,group,text\n${Array.from({ length: 240 }, article).join("\n")}`);
const model = join(folder, "topics.natmal");

async function topics(t, settings, stage = { visit, site }) {
  const page = await stage.visit(t, { address: `${stage.site.url}#${settings}` });
  await drop(page, corpus);
  await settled(page);
  await open(page, "Topics");
  return page;
}

async function themeOfEachTopic(page) {
  await page.locator(".topics").waitFor();
  const lists = await page.locator(".topics .hint").allTextContents();
  return lists.map((list) => THEMES.findIndex((words) => list.split(" ").slice(0, 6).every((word) => words.includes(word))));
}

async function saved(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Save the model" }).click()]);
  return download.path();
}

test("the page trains the program's model, bit for bit", async (t) => {
  for (const count of ["3", "40"]) {
    natmal("train", "topics", corpus, "-o", model, "--topics", count);
    const page = await topics(t, `topics=${count}`);
    assert.ok((await readFile(await saved(page))).equals(await readFile(model)), `${count} topics`);
  }
});

test("WebGPU gives that model too", async (t) => {
  natmal("train", "topics", corpus, "-o", model, "--topics", "3", "--iterations", "2");
  const gpu = await stage({ webGpu: true });
  const page = await topics(t, "topics=3&iterations=2&device=gpu", gpu);
  t.after(gpu.close);
  await page.getByText("Ran on the GPU").waitFor({ timeout: 120_000 });
  assert.ok((await readFile(await saved(page))).equals(await readFile(model)));
});

test("a topic has one number everywhere, and keeps its name", async (t) => {
  const page = await topics(t, "topics=3");
  assert.deepEqual(await themeOfEachTopic(page), [0, 1, 2]);
  await page.getByRole("group", { name: "Topic map" }).getByRole("button", { name: /^3 / }).press("Enter");
  const typical = await rows(page, "Most typical documents of topic 3");
  assert.equal(parseInt(typical[0][0]) % 6, 0);
  await page.getByRole("img", { name: "Topic 3 over time" }).waitFor();
  await page.getByRole("group", { name: "Topic 3 by group", exact: true }).waitFor();

  const name = "<img src=x> 운동";
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.keyboard.press("Enter");
  await page.locator(".topics strong", { hasText: name }).waitFor();
  await open(page, "Keywords");
  await open(page, "Topics");
  await page.locator(".topics strong", { hasText: name }).waitFor();
  assert.doesNotMatch(decodeURIComponent(page.url()), /운동/);
  const summary = natmal("topics", await saved(page), "--show", "summary", "--format", "jsonl");
  assert.equal(JSON.parse(summary.split("\n")[2]).name, name);
});

test("a range is plotted, and the suggested number is trained", async (t) => {
  const page = await topics(t, "topics=2-4");
  await page.getByRole("img", { name: "Perplexity" }).waitFor();
  await page.getByText("The suggested number of topics is 3").waitFor();
  assert.deepEqual(await themeOfEachTopic(page), [0, 1, 2]);
});

test("training can be cancelled", async (t) => {
  const page = await topics(t, "topics=900&iterations=100000");
  await page.locator(".activity", { hasText: "Training" }).getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("alert").getByText("Cancelled").waitFor();
  await page.getByLabel("Topics", { exact: true }).fill("none");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("not a number of topics").waitFor();
  await open(page, "Keywords");
  await settled(page);
});

test("a linked model shows its topics, and reads new documents", async (t) => {
  natmal("train", "topics", corpus, "-o", model, "--topics", "3");
  const [address] = natmal("share", model, "--to", folder, "--url", new URL("/files/", site.url).href, "--page", site.url).match(/http\S+#\S+/);
  const page = await visit(t, { address });
  assert.deepEqual(await themeOfEachTopic(page), [0, 1, 2]);
  await drop(page, await file("new.txt", "투수가 타자에게 홈런을 맞았다\n"));
  await settled(page);
  await open(page, "Topics");
  const first = page.getByRole("group", { name: "A document's topics" }).getByRole("img").first();
  assert.match(await first.getAttribute("aria-label"), /^3 .* 9\d\.\d%|^3 .* 100/);
});

test("a topic's word leads to its related words, and to the documents with both", async (t) => {
  const page = await topics(t, "topics=3");
  await page.getByRole("group", { name: "Words of topic 1" }).getByRole("button", { name: /^검찰/ }).click();
  await page.getByRole("button", { name: "Related words" }).click();
  const related = await rows(page, "All figures");
  assert.deepEqual(related.map((row) => row[1]).sort(), THEMES[0].slice(1).sort());
  await page.getByRole("region", { name: "Used similarly" }).waitFor();
  await page.getByRole("button", { name: "Articles" }).first().click();
  assert.match(await page.locator(".sentences li").first().textContent(), /검찰/);
  assert.doesNotMatch(decodeURIComponent(page.url()), /검찰/);
  await page.keyboard.press("Escape");

  await page.getByRole("searchbox", { name: "Keyword" }).fill("검철");
  await page.keyboard.press("Enter");
  assert.match(await page.getByRole("alert").textContent(), /검철.*검찰/);
});
