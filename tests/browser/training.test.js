// Training word vectors in the page.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";

import { natmal } from "./support/program.js";
import { bars, drop, open, settled, stage } from "./support/visit.js";

const { visit, file, folder, site, close } = await stage();
after(close);

const LAW = ["검찰", "법원", "수사", "재판", "판사", "영장"];
const FOOD = ["김치", "된장", "국수", "만두", "두부", "나물"];
const sentence = (_, line) => [1, 2, 3, 4, 5].map((step) => [LAW, FOOD][line % 2][(step * (line % 7) + (line % 11)) % 6]).join(" ");
const corpus = await file("corpus.txt", Array.from({ length: 2000 }, sentence).join("\n"));

async function modelsView(t) {
  const page = await visit(t, { address: `${site.url}#tokenizer=spaces` });
  await drop(page, corpus);
  await bars(page);
  await open(page, "Models");
  return page;
}

async function train(page) {
  await page.getByRole("button", { name: "Train", exact: true }).click();
  await page.getByText("trained here on your text").waitFor();
  await settled(page);
}

test("vectors are trained on the loaded text, explored, and downloaded for the program", async (t) => {
  const page = await modelsView(t);
  await page.getByLabel("Method").selectOption("fastText");
  await train(page);
  await page.getByText("too short to trust").waitFor();
  assert.match(await page.locator(".facts").textContent(), /Dimensions50.*MethodfastText/);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Download the model" }).click()]);
  const model = join(folder, download.suggestedFilename());
  await download.saveAs(model);
  const [, nearest] = natmal("neighbors", model, "검챨", "--format", "csv").split("\n");
  assert.ok(LAW.includes(nearest.split(",")[0]), nearest);

  await page.getByRole("link", { name: "Explore the vectors" }).click();
  await page.getByRole("searchbox", { name: "Word", exact: true }).fill("김치");
  await page.keyboard.press("Enter");
  const words = (await bars(page)).slice(0, 5).map((bar) => bar.split(" ")[0]);
  assert.deepEqual(words.sort(), FOOD.slice(1).sort());
});

test("training shows its progress, and cancelling keeps the earlier model", async (t) => {
  const page = await modelsView(t);
  await train(page);
  await page.locator("main").getByText("Settings").click();
  await page.getByLabel("Epochs").fill("100000");
  await page.getByRole("button", { name: "Train", exact: true }).click();
  await page.locator('progress[aria-label="Training"][value]').waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("alert").getByText("Cancelled.").waitFor();
  await settled(page);
  assert.match(await page.locator(".facts").textContent(), /Epochs50/);
  await page.getByRole("button", { name: "Download the model" }).waitFor();
});
