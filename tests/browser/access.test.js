// The page for readers with a screen reader, weak sight, or no mouse.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import axe from "axe-core";

import { open, paste, settled, stage, tour } from "./support/visit.js";

const { visit, close } = await stage();
after(close);

const OPENERS = [/^사전/, "이 화면 공유하기"];

async function violations(page, options) {
  const { violations } = await page.evaluate((options) => window.axe.run({ resultTypes: ["violations"], ...options }), options);
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 160)} ${node.any[0]?.message ?? ""}`));
}

test("axe-core finds nothing serious in any view or panel, light or dark", async (t) => {
  const page = await visit(t, { locale: "ko-KR", reducedMotion: "reduce" });
  await page.evaluate(axe.source);
  const found = [];
  const look = async (name) => {
    await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true)));
    await settled(page);
    await page.emulateMedia({ colorScheme: "light" });
    found.push(...(await violations(page, {})).map((line) => `${name}: ${line}`));
    // The themes differ only in their colours.
    await page.emulateMedia({ colorScheme: "dark" });
    found.push(...(await violations(page, { runOnly: ["color-contrast", "link-in-text-block"] })).map((line) => `${name}, dark: ${line}`));
  };
  await look("empty");
  await page.locator(".source .primary").click();
  await settled(page);
  for (const opener of [...OPENERS.map((name) => page.getByRole("button", { name })), ...[".bar", ".serial"].map((kind) => page.locator(kind).first())]) {
    await opener.click();
    await look(await page.getByRole("dialog").getAttribute("aria-label"));
    await page.keyboard.press("Escape");
  }
  await tour(page, look);
  assert.deepEqual(found, []);
});

const focused = (page) => page.evaluate(() => document.activeElement.getAttribute("aria-label") ?? document.activeElement.textContent);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("the keyboard skips the header, and a chart is one stop whose arrows lead from bar to bar", async (t) => {
  const page = await visit(t);
  await paste(page, "바다 바다 바다 고래 고래 하늘");
  await settled(page);
  await page.getByRole("button", { name: "Skip to the view" }).press("Enter");
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "MAIN");
  await page.getByRole("link", { name: "See all" }).press("Tab");
  assert.equal(await focused(page), "바다 3");
  await press(page, "End", "ArrowUp", "Enter");
  await page.getByRole("dialog", { name: /고래/ }).waitFor();
  await press(page, "Escape");
  assert.equal(await focused(page), "고래 2");
  await press(page, "Tab");
  assert.equal(await focused(page), "PNG");
  await page.getByRole("group", { name: "The document's words" }).press("ArrowRight");
  assert.equal(await focused(page), "바다");
});

test("the keyboard picks a node, a cell of the heat map and a point of the map", async (t) => {
  const page = await visit(t);
  await paste(page, "사과와 포도를 샀다.\n기차와 버스를 탔다.\n포도와 사과가 달다.");
  const surface = async (view) => {
    await open(page, view);
    await page.getByRole("application").first().waitFor();
    await settled(page);
    await page.getByRole("application").first().focus();
  };
  await surface("Network");
  await press(page, "ArrowRight", "Enter");
  await page.getByRole("button", { name: "Sentences", exact: true }).waitFor();

  await surface("Similarity");
  await press(page, "ArrowRight", "ArrowRight", "Enter");
  await page.getByRole("dialog", { name: "Document 1, 3" }).waitFor();
  await press(page, "Escape");

  await open(page, "Vectors");
  await page.getByRole("searchbox", { name: "Find on the map" }).fill("버스");
  await page.locator('.scatter text.marked:text-is("버스")').waitFor();
  await settled(page);
  await page.getByRole("application").press("Enter");
  await page.getByRole("heading", { name: "Nearest to 버스" }).waitFor();
});
