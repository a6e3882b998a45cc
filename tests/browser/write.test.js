// The Write view: suggestions, an input method, and what is remembered.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";

import { natmal } from "./support/program.js";
import { drop, open, settled, stage } from "./support/visit.js";

const { visit, file, folder, site, close } = await stage();
after(close);

const LINES = ["철수 배 고프다", "철수 배 고프다 사과 먹는다", "철수 사과 먹는다 배 부르다", "철수 사과 먹는다 배 아프다", "철수 배 부르다"];
const model = join(folder, "cheolsu.natmal");
natmal("train", "autocomplete", await file("cheolsu.txt", LINES.join("\n")), "-o", model);
const link = natmal("share", model, "--to", folder, "--url", new URL("/files/", site.url).href, "--page", site.url).trim();

const editor = (page) => page.getByRole("textbox");
const offered = (page, name) => page.getByRole("option", { name, exact: true });

/** The Write view, by default with the linked model of five lines, and the editor in focus. */
async function writing(t, options) {
  const page = await visit(t, { address: link, ...options });
  await editor(page).waitFor();
  await settled(page);
  await editor(page).focus();
  return page;
}

/** Types `text` in place of all, and gives the suggestions once the worker has answered. */
async function suggestions(page, text) {
  await editor(page).fill(text);
  await page.waitForTimeout(100);
  await settled(page);
  return page.getByRole("option").allTextContents();
}

async function compose(page, text, caret = text.length) {
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text, selectionStart: caret, selectionEnd: caret });
  return session;
}

test("the bundled model is fetched when first needed, and suggests whole eojeols", async (t) => {
  const page = await visit(t);
  const fetched = () => page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => name.includes("ko-autocomplete")).length);
  assert.equal(await fetched(), 0);
  for (const view of ["Write", "Models", "Write"]) await open(page, view);
  await settled(page);
  const words = await suggestions(page, "누구나 쉽게 이용할 수 ");
  assert.equal(words.length, 3);
  assert.match(words[0], /^있/);
  assert.ok((await fetched()) > 0);
});

test("suggestions follow an input method inside a syllable, and replace that syllable", async (t) => {
  const page = await writing(t);
  await page.keyboard.insertText("철수 배 ");
  await offered(page, "부르다").waitFor();
  for (const syllable of ["ㄱ", "고", "곺"]) {
    await compose(page, syllable);
    await offered(page, "부르다").waitFor({ state: "detached" });
    assert.deepEqual(await page.getByRole("option").allTextContents(), ["고프다"]);
    assert.equal(await editor(page).inputValue(), `철수 배 ${syllable}`);
  }
  await page.keyboard.press("Tab");
  assert.equal(await editor(page).inputValue(), "철수 배 고프다 ");
  await compose(page, "ㅅ");
  assert.equal(await editor(page).inputValue(), "철수 배 고프다 ㅅ");

  // Some input methods keep the caret in front of their syllable.
  await compose(page, "삭", 0);
  await offered(page, "철수").waitFor({ state: "detached" });
  await offered(page, "사과").click();
  assert.equal(await editor(page).inputValue(), "철수 배 고프다 사과 ");
});

test("a Tab that the input method sees first takes one suggestion, not two", async (t) => {
  const page = await writing(t);
  const session = await compose(page, "처");
  await offered(page, "철수").waitFor();
  await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Process", code: "Tab", windowsVirtualKeyCode: 229 });
  await session.send("Input.insertText", { text: "처" });
  await page.keyboard.press("Tab");
  assert.equal(await editor(page).inputValue(), "철수 ");
});

test("the keyboard picks, undoes and leaves", async (t) => {
  const page = await writing(t);
  const words = await suggestions(page, "😀 철수 배 ");
  await page.keyboard.press("ArrowDown");
  assert.equal(await page.getByRole("option", { selected: true }).textContent(), words[1]);
  await page.keyboard.press("Tab");
  await page.keyboard.type(".");
  assert.equal(await editor(page).inputValue(), `😀 철수 배 ${words[1]}.`);

  const third = (await suggestions(page, "배 "))[2];
  await page.keyboard.press("Alt+3");
  assert.equal(await editor(page).inputValue(), `배 ${third} `);
  await page.keyboard.press("ControlOrMeta+Z");
  assert.equal(await editor(page).inputValue(), "배 ");

  await suggestions(page, "철수 ");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").textContent(), "Copy");
});

test("a suggestion goes in at the caret, and the rest of the text stays", async (t) => {
  const page = await writing(t);
  await editor(page).fill("철수  먹는다");
  await editor(page).evaluate((area) => area.setSelectionRange(3, 3));
  await page.keyboard.insertText("삭");
  await offered(page, "사과").click();
  assert.equal(await editor(page).inputValue(), "철수 사과 먹는다");
});

test("on a phone, a tap takes a suggestion mid-syllable and keeps the keyboard", async (t) => {
  const page = await writing(t, { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });
  await page.keyboard.insertText("철수 사과 먹는다 철수 사과 먹는다 배 ");
  await offered(page, "부르다").waitFor();
  const { x, width } = await page.getByRole("listbox").boundingBox();
  assert.ok(x >= 0 && x + width <= 360);
  await compose(page, "앞");
  await offered(page, "부르다").waitFor({ state: "detached" });
  await offered(page, "아프다").tap();
  assert.match(await page.locator("textarea:focus").inputValue(), /먹는다 배 아프다 $/);
});

test("it learns from earlier texts, across visits, until told to forget", async (t) => {
  const page = await writing(t);
  await editor(page).fill("영희 배 터진다");
  await page.getByRole("button", { name: "New text" }).click();
  await page.getByText("Eojeols from earlier texts: 3").waitFor();
  await editor(page).fill("초고");
  await page.reload();
  await page.getByText("Eojeols from earlier texts: 3").waitFor();
  assert.equal(await editor(page).inputValue(), "초고");
  assert.deepEqual(await suggestions(page, "초고 비밀 배 ㅌ"), ["터진다"]);

  await page.getByRole("button", { name: "Forget" }).click();
  await page.getByText("Forgotten.").waitFor();
  assert.equal(await editor(page).inputValue(), "초고 비밀 배 ㅌ");
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /[가-힣]/);
  assert.deepEqual(await suggestions(page, "ㅌ"), []);
  assert.deepEqual(await suggestions(page, "빔"), []);
});

test("with remembering off nothing is stored, and the draft still outlives a change of view", async (t) => {
  const page = await writing(t);
  await page.getByLabel("Remember what I write").uncheck();
  await editor(page).fill("<b>비밀</b> 이야기");
  for (const view of ["Models", "Write"]) await open(page, view);
  assert.equal(await editor(page).inputValue(), "<b>비밀</b> 이야기");
  await page.getByRole("button", { name: "New text" }).click();
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /비밀/);
});

test("a dropped model takes the bundled one's place", async (t) => {
  const page = await writing(t, { address: `${site.url}#view=write` });
  await drop(page, model);
  await page.locator(".write").getByText("cheolsu.natmal").waitFor();
  await settled(page);
  assert.deepEqual(await suggestions(page, "배 ㄱ"), ["고프다"]);
});

test("a model that can't be fetched says so, and can be tried again", async (t) => {
  const page = await visit(t);
  await page.route("**/ko-autocomplete.natmal", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await open(page, "Write");
  assert.match(await page.getByRole("alert").textContent(), /404/);
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByText("No earlier text yet.").waitFor();
});
