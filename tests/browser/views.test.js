// The views, their settings and the dictionary, on the sample and on a large table.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { bars, drop, open, paste, rows, settled, stage } from "./support/visit.js";

const { visit, file, site, close } = await stage();
after(close);

async function sample(t, options) {
  const page = await visit(t, options);
  await page.locator(".source .primary").click();
  await settled(page);
  return page;
}

test("every view fits a phone, in Korean", async (t) => {
  const page = await sample(t, { locale: "ko-KR", viewport: { width: 360, height: 740 } });
  await page.getByText("가상의 기사").waitFor();
  for (const view of await page.getByRole("navigation").getByRole("link").allTextContents()) {
    await open(page, view);
    await settled(page);
    assert.equal(await page.getByRole("alert").count(), 0, view);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
  }
});

test("the language switch keeps the text, and is remembered", async (t) => {
  const page = await visit(t);
  await paste(page, "바다가 넓다");
  await page.getByRole("button", { name: "한국어" }).click();
  assert.equal(await page.getByRole("textbox", { name: "분석할 글" }).inputValue(), "바다가 넓다");
  await page.reload();
  await page.getByRole("link", { name: "키워드" }).waitFor();
  assert.equal(await page.locator("html").getAttribute("lang"), "ko");
});

test("the address holds the view and settings, and the back button works", async (t) => {
  const page = await visit(t, { address: `${site.url}#ngram=2` });
  await paste(page, "바다 여행을 간다.\n바다 여행이 좋다.");
  await open(page, "Keywords");
  assert.deepEqual(await bars(page), ["바다 여행 2"]);
  await page.getByRole("button", { name: "TF-IDF" }).first().click();
  assert.equal(new URL(page.url()).hash, "#ngram=2&view=keywords&rank=tfidf");
  await page.goBack();
  await page.getByRole("textbox").waitFor();
});

test("the dictionary keeps whole, merges and stops words, and outlives a reload", async (t) => {
  const text = "사회적 거리 두기를 한다.\n美 대통령이 미국에 갔다.\n코비드와 코로나를 기록한다.";
  const page = await visit(t);
  await paste(page, text);
  assert.ok((await bars(page)).includes("미국 2"));
  await page.getByRole("button", { name: "Dictionary" }).click();
  await page.getByLabel("Words to keep whole").fill("사회적 거리 두기");
  await page.getByLabel("Synonyms").fill("코로나 =");
  assert.match(await page.getByRole("alert").textContent(), /lacks a word/);
  await page.getByLabel("Synonyms").fill("코로나 = 코비드");
  await page.getByLabel("Stopwords, which").fill("대통령, 기록");
  await page.getByLabel("Count headline Hanja").uncheck();
  await page.getByText("Saved", { exact: true }).waitFor();
  await page.reload();
  await page.locator(".bar").first().waitFor();
  assert.deepEqual((await bars(page)).sort(), ["美 1", "미국 1", "사회적 거리 두기 1", "코로나 2"]);
});

test("default stopwords, tags and length can be changed", async (t) => {
  const page = await visit(t);
  await paste(page, "아이가 밥을 먹는다 the");
  await page.getByRole("button", { name: "Dictionary" }).click();
  await page.getByText("Default stopwords (").click();
  await page.getByRole("dialog").getByRole("button", { name: "the", exact: true }).click();
  await page.getByText("Parts of speech").click();
  await page.getByLabel("verb VV", { exact: true }).check();
  await page.getByLabel("Fewest characters").fill("2");
  await page.keyboard.press("Enter");
  assert.deepEqual((await bars(page)).sort(), ["the 1", "먹다 1", "아이 1"]);
});

test("word scores and the entropy curve match the worked example", async (t) => {
  const page = await visit(t);
  await paste(page, "공연은\n".repeat(30) + "공연을\n".repeat(20) + "공연이\n".repeat(50));
  await open(page, "Words");
  await page.getByRole("button", { name: "Scores", exact: true }).click();
  const [, , count, , variety, , entropy] = (await rows(page, "Word scores")).find((row) => row[1] === "공연");
  assert.deepEqual([count, variety, entropy], ["100", "3", "1.030"]);
  await page.getByRole("searchbox", { name: "Type a phrase" }).fill("공연은");
  await settled(page);
  assert.equal(await page.locator("g.series path").nth(1).textContent(), "연 · Right entropy 1.030");
});

test("a discovered word has evidence, and can be rejected and taken back", async (t) => {
  const page = await sample(t);
  await open(page, "Words");
  const [word, count, cut, particles] = (await rows(page, "New words"))[0];
  assert.match(cut, /\/[A-Z]+/);
  assert.match(particles, /[은는이가을를의]/);
  await page.getByRole("button", { name: "Reject", exact: true }).first().click();
  assert.ok((await rows(page, "New words")).every((row) => row[0] !== word));
  await page.getByRole("button", { name: `${word} ↺` }).click();
  assert.deepEqual((await rows(page, "New words"))[0].slice(0, 2), [word, count]);
});

test("unspaced text is segmented", async (t) => {
  const words = ["北京", "大学", "学生", "喜欢", "音乐", "今天", "朋友", "电影", "老师", "上海", "工作"];
  const line = (_, line) => [1, 2, 3, 4].map((step) => words[(line * step + step * step + (line >> step)) % 11]);
  const lines = Array.from({ length: 600 }, line);
  const page = await visit(t, { address: `${site.url}#part=segments` });
  await paste(page, lines.map((line) => line.join("")).join("\n"));
  await open(page, "Words");
  await settled(page);
  assert.deepEqual(await page.locator(".segmented p").nth(5).locator("span").allTextContents(), lines[5]);
});

test("a cell of the heat map opens both documents", async (t) => {
  const page = await visit(t);
  await paste(page, "사과와 포도\n기차와 버스\n포도와 사과");
  await open(page, "Similarity");
  const [first] = await rows(page, "Each document's nearest");
  assert.deepEqual(first.slice(0, 3), ["1사과와 포도", "3포도와 사과", "1.000"]);
  await page.locator(".cell").nth(2).click();
  await settled(page);
  assert.deepEqual(await page.locator(".passage").allTextContents(), ["사과와 포도", "포도와 사과"]);
});

test("a table of 100,000 rows draws few of them, and sorts, scrolls and finds", async (t) => {
  const words = Array.from({ length: 100_000 }, (_, index) => `w${String(index).padStart(5, "0")}`);
  const page = await visit(t, { address: `${site.url}#tokenizer=spaces` });
  await drop(page, await file("words.txt", [...words, "w54321"].join("\n")));
  await settled(page);
  await open(page, "Keywords");
  const drawn = () => rows(page, "All keywords");
  assert.deepEqual((await drawn())[0].slice(0, 3), ["1", "w54321", "2"]);
  assert.ok((await drawn()).length < 100);
  await page.getByRole("button", { name: "Word", exact: true }).click();
  assert.equal((await drawn())[0][1], "w00000");
  await page.locator(".scroller").press("End");
  await page.getByRole("button", { name: "w99999" }).waitFor();
  await page.getByRole("searchbox").fill("W7777");
  assert.deepEqual((await drawn()).map((row) => row[1]), words.slice(77770, 77780));
});

test("a long text shows partial keywords first, and can be cancelled and run again", async (t) => {
  const syllable = (index) => String.fromCharCode(0xac00 + (index % 11172));
  const line = (_, index) => `바다에서 ${syllable(index)}${syllable(index >> 4)}${syllable(index * 7)}의 소식을 들었다고 한다.`;
  const page = await visit(t);
  await drop(page, await file("long.txt", Array.from({ length: 400_000 }, line).join("\n")));
  await page.getByText("A partial result").waitFor();
  await page.getByRole("button", { name: "Cancel" }).dispatchEvent("click");
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByRole("button", { name: "바다 400,000" }).waitFor();
});
