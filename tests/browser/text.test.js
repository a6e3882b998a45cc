// Text as users paste it.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { bars, open, paste, rows, settled, stage } from "./support/visit.js";

const { visit, close } = await stage();
after(close);

async function pasted(t, text) {
  const page = await visit(t);
  await paste(page, text);
  return page;
}

const words = async (page) => (await bars(page)).map((bar) => bar.replace(/ \S+$/, ""));

test("keywords appear on pasting, and follow typing", async (t) => {
  const page = await pasted(t, "도서관이 서울에 있다.\n도서관을 찾는다.");
  assert.deepEqual((await bars(page)).slice(0, 2), ["도서관 2", "서울 1"]);
  await page.keyboard.insertText("\n서울의 밤, 서울의 낮");
  assert.equal((await bars(page))[0], "서울 3");
});

test("a word opens its sentences from the keyboard, and they open their document", async (t) => {
  const page = await pasted(t, "바다가 넓다. 하늘은 높다.\n우리는 바다를 보았다.");
  const bar = page.getByRole("button", { name: "바다 2" });
  await bar.press("Enter");
  await settled(page);
  const dialog = page.getByRole("dialog");
  assert.deepEqual(await dialog.locator("li p").allTextContents(), ["바다가 넓다.", "우리는 바다를 보았다."]);
  assert.deepEqual(await dialog.locator("mark").allTextContents(), ["바다", "바다"]);
  await dialog.getByRole("button", { name: "Document 2" }).click();
  assert.equal(await dialog.locator(".passage").textContent(), "우리는 바다를 보았다.");
  await page.keyboard.press("Escape");
  await dialog.waitFor({ state: "detached" });
  assert.ok(await bar.evaluate((bar) => bar === document.activeElement));
});

test("spellings that look alike are one word", async (t) => {
  const seoul = ["서울".normalize("NFD"), "서\u200b울", "\ufeff서울\u00a0서울\u3000서울"];
  const page = await pasted(t, `${seoul.join("\n")}\nＬＧ가 LG가`);
  assert.deepEqual(await bars(page), ["서울 5", "lg 2"]);
});

test("marks land on the right characters beside emoji and a lone surrogate", async (t) => {
  const page = await visit(t);
  await page.getByRole("textbox").evaluate((area) => {
    area.value = "👨‍👩‍👧가족이 \ud83d 😀 바다를 보았다";
    area.dispatchEvent(new InputEvent("input", { bubbles: true }));
  });
  assert.ok((await words(page)).includes("가족"));
  assert.deepEqual((await page.locator(".passage .counted").allTextContents()).slice(0, 2), ["가족", "바다"]);
  assert.deepEqual(await page.locator(".passage .particle").allTextContents(), ["이", "를"]);
  await page.getByRole("button", { name: "바다 1" }).click();
  assert.equal(await page.locator("mark").textContent(), "바다");
});

test("short nouns count, and symbols and lone particles don't", async (t) => {
  const page = await pasted(t, "▲ 물，집。돈 ㆍ\n개발한다”고\n으로 에서");
  assert.deepEqual((await words(page)).sort(), ["개발", "돈", "물", "집"]);
});

test("chat without spaces is split", async (t) => {
  const page = await pasted(t, "오늘학교끝나고친구랑영화보러가기로했는데지하철이너무늦게와서약속시간에늦었고결국저녁만먹고집에왔어요");
  const found = await words(page);
  for (const word of ["학교", "친구", "영화", "지하철"]) assert.ok(found.includes(word), `${word} in ${found}`);
});

test("very long runs give no giant word", async (t) => {
  const page = await pasted(t, ["보통 ".repeat(40_000), "보통".repeat(40_000), "ㄱ".repeat(10_000), "바다 ".repeat(1_500_000)].join("\n"));
  const found = await words(page);
  assert.equal(found[0], "바다");
  assert.ok(found.every((word) => word.length <= 40));
  await page.getByText("These are the first 3000 characters.").waitFor();
});

test("text with nothing to count says why", async (t) => {
  const page = await pasted(t, "   \n ");
  await page.getByText(/only spaces/).first().waitFor();
  await page.getByRole("textbox").fill("the and of");
  await page.getByText("No word counts here").first().waitFor();
  await page.getByRole("textbox").fill("바다");
  assert.deepEqual(await bars(page), ["바다 1"]);
  for (const view of ["Words", "Keywords", "Similarity"]) {
    await open(page, view);
    await settled(page);
    assert.doesNotMatch(await page.locator("main").innerHTML(), /NaN|\binf\b/);
  }
  await page.getByText("There is only one document").waitFor();
});

test("cells from a spreadsheet are a table, and markup in them stays text", async (t) => {
  const titles = ["<img src=x onerror=alert(1)>", "</svg>", "=1+1"];
  const page = await pasted(t, `제목\t본문\n${titles.map((title) => `${title}\t바다가 넓다`).join("\n")}`);
  assert.deepEqual((await rows(page, "Documents")).map((row) => row[1]), titles);
  await open(page, "Similarity");
  await settled(page);
  assert.deepEqual(await page.locator(".chart .name").allTextContents(), titles);
  assert.equal(await page.locator("img").count(), 0);
});

test("columns chosen for pasted cells don't outlive them", async (t) => {
  const page = await pasted(t, "제목\t본문\t비고\n바다\t하늘\t구름\n바다\t하늘\t구름");
  await page.getByText("Columns and encoding").click();
  await page.getByRole("combobox", { name: "Text" }).selectOption("비고");
  assert.deepEqual((await words(page)).sort(), ["구름", "바다"]);
  await page.getByRole("textbox").fill("기차가 달린다");
  assert.deepEqual(await bars(page), ["기차 1"]);
});

test("particles are counted in both ways", async (t) => {
  const page = await pasted(t, "밥을 먹는 사람은 국가 대표를 보았다.");
  const particles = async () => (await rows(page, "Particles")).map((row) => row[0]).sort();
  assert.deepEqual(await particles(), ["를", "은", "을"]);
  await page.getByRole("button", { name: "By ending" }).click();
  assert.deepEqual(await particles(), ["가", "는", "를", "은", "을"]);
});
