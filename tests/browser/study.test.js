// A whole study: cleaned, filtered, refined and exported, and made again by the program.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";

import { strFromU8, unzipSync } from "fflate";

import { natmal } from "./support/program.js";
import { ROOT, bars, download, drop, open, paste, rows, settled, stage } from "./support/visit.js";

const { visit, file, folder, close } = await stage();
after(close);

const SAMPLE = join(ROOT, "frontend/assets/sample-news.jsonl");
const press = (scope, name) => scope.getByRole("button", { name, exact: true }).first().click();
const bar = (page) => page.getByRole("region", { name: "This study" });

async function enter(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

async function counts(page) {
  return Object.fromEntries((await rows(page, "All keywords")).map(([, word, count]) => [word, Number(count)]));
}

/** Each sheet's cells by its name. */
function sheets(workbook) {
  const parts = unzipSync(workbook);
  const names = [...strFromU8(parts["xl/workbook.xml"]).matchAll(/<sheet name="(.*?)"/g)].map(([, name]) => name);
  const cells = (index) => strFromU8(parts[`xl/worksheets/sheet${index + 1}.xml`]).match(/(?<=>)[^<]+/g).filter((cell) => cell.trim());
  return Object.fromEntries(names.map((name, index) => [name, cells(index)]));
}

/** Vector units round a map's places and word vectors' cosines differently. */
function assertAlike(name, cells, others) {
  assert.equal(cells.length, others.length, name);
  const slack = name === "related" ? 1e-5 : 1e-12;
  cells.forEach((cell, at) => assert.ok(cell === others[at] || Math.abs(cell - others[at]) <= slack, `${name}: ${cell}, ${others[at]}`));
}

test("a study goes from a drop to a workbook, and the program gives the same tables", async (t) => {
  const first = JSON.parse((await readFile(SAMPLE, "utf8")).split("\n")[0]);
  const more = [first, { ...first, title: "[단독] 갈매항 야시장", body: "갈매항에 야시장이 열렸다. 한겨울 기자" }];
  const page = await visit(t);
  await drop(page, SAMPLE, await file("more.jsonl", more.map((each) => JSON.stringify(each)).join("\n")));
  await bar(page).getByText("All 102 documents").waitFor();

  const cleaning = page.getByRole("region", { name: "Cleaning" });
  await cleaning.getByRole("listitem").filter({ hasText: "Bylines" }).getByRole("button").click();
  await cleaning.locator("del", { hasText: "한겨울 기자" }).waitFor();
  await press(cleaning, "Clean all");
  await bar(page).getByText("101 of 102 documents").waitFor();
  assert.deepEqual((await rows(page, "Documents")).slice(0, 1).map((row) => row[0]), ["1"]);

  await bar(page).getByRole("button", { name: "Filter" }).click();
  await enter(page.getByLabel("Holding none of these words"), "축제");
  await settled(page);
  const [kept] = (await page.getByRole("dialog").getByRole("status").textContent()).split(" ");
  assert.ok(kept < 101);
  await page.keyboard.press("Escape");

  await open(page, "Keywords");
  const before = await counts(page);
  const [stopped, word, variant] = Object.keys(before);
  await press(page, stopped);
  await press(page, "Make it a stopword");
  await press(page, variant);
  await press(page, "Merge with…");
  await enter(page.getByLabel(`Count “${variant}” as`), word);
  await press(page, word);
  await press(page, "Keep a phrase whole…");
  await enter(page.getByLabel("The phrase"), "무소속 의원");
  const refined = await counts(page);
  assert.deepEqual([refined[stopped], refined[variant], refined[word]], [undefined, undefined, before[word] + before[variant]]);

  await press(page, "Trends");
  await settled(page);
  await press(page, "Related words");
  await page.locator(".chip").first().click();
  await page.getByRole("region", { name: "All figures" }).first().waitFor();
  await open(page, "Network");
  await enter(page.getByLabel(/^Cluster 1 /), "첫 군집");
  await open(page, "Topics");
  await enter(page.getByLabel("Name", { exact: true }), "첫 토픽");
  await open(page, "News");
  await settled(page);

  await press(page, "Export");
  assert.match(await page.locator(".methods").textContent(), new RegExp(`read 102 documents.*exact duplicates \\(1\\).*of ${kept} documents.*12 topics.*seed 1`));
  const workbook = sheets((await download(page.getByRole("button", { name: "All tables" }))).bytes);
  const study = await download(page.getByRole("button", { name: "Study file" }));
  await page.getByRole("dialog").getByRole("button", { name: "한국어" }).click();
  await page.getByText(`문서 ${kept}건이다`).waitFor();

  natmal("run", await file(study.name, study.bytes), "-o", folder, "--format", "xlsx");
  const again = sheets(await readFile(join(folder, "study.xlsx")));
  assert.deepEqual(Object.keys(again), Object.keys(workbook));
  for (const name of Object.keys(workbook)) assertAlike(name, workbook[name], again[name]);
  for (const name of ["corpus", "trends", "related", "network_matrix", "topics_by_date", "stories"]) assert.ok(workbook[name], name);
  assert.ok(workbook.network_nodes.includes("첫 군집") && workbook.topics.includes("첫 토픽") && workbook.keywords.includes("무소속 의원"));
  assert.deepEqual(workbook.keywords.slice(4, 6), [word, String(refined[word])]);
  assert.ok(workbook.documents.includes("102") && !workbook.keywords.includes("한겨울"));
});

test("changes are undone, and the dictionary's file is the program's", async (t) => {
  const text = "바다와 하늘을 본다.\n바다에 배가 있다.";
  const page = await visit(t);
  await paste(page, text);
  await open(page, "Keywords");
  await page.locator("tr", { hasText: "바다" }).hover();
  await page.locator("tr", { hasText: "바다" }).getByTitle("Make it a stopword").click();
  assert.deepEqual(await bars(page), ["배 1", "하늘 1"]);
  await page.keyboard.press("ControlOrMeta+Z");
  assert.equal((await bars(page))[0], "바다 2");
  await press(page, "Redo");
  await page.getByRole("button", { name: "Dictionary" }).click();
  await page.getByLabel("Synonyms").pressSequentially("배 = 하늘");
  await press(page.getByRole("dialog"), "Undo");
  await settled(page);
  assert.equal(await page.getByLabel("Synonyms").inputValue(), "");
  const { name, bytes } = await download(page.getByRole("button", { name: "Download as a file" }));
  const listed = natmal("keywords", await file("text.txt", text), "--dictionary", await file(name, bytes), "--format", "csv");
  assert.deepEqual(listed.match(/^[가-힣]+/gm), ["배", "하늘"]);
});

test("topics from before a change are marked until they are trained again", async (t) => {
  const page = await visit(t);
  await drop(page, SAMPLE);
  await settled(page);
  await open(page, "Topics");
  await page.locator(".topics button").nth(2).click();
  await settled(page);
  const word = page.getByRole("group", { name: "Words of topic 3", exact: true }).getByRole("button").first();
  const [name] = (await word.getAttribute("aria-label")).split(" ");
  await word.click();
  await press(page, "Make it a stopword");
  await page.getByText("This was trained before").waitFor();
  await page.getByRole("heading", { name: "Words of topic 3" }).waitFor();
  await press(page, "Train again");
  await page.getByRole("heading", { name: "Words of topic 1" }).waitFor();
  assert.equal(await page.getByText("This was trained before").count(), 0);
  assert.ok(!(await page.locator(".topics .hint").allTextContents()).join(" ").split(" ").includes(name));
});

test("files are added and taken out, and a filter that leaves nothing says so", async (t) => {
  const page = await visit(t);
  await drop(page, await file("a.csv", "date,text\n2021.03,바다\n3시간 전,하늘\n"));
  await page.getByText("“3시간 전” in line 3").waitFor();
  await page.getByLabel("Add files").setInputFiles(await file("b.csv", "본문,일자\n기차,20210405\n"));
  await bar(page).getByText("All 3 documents").waitFor();
  await bar(page).getByRole("button", { name: "Filter" }).click();
  await page.getByLabel("From").fill("2021-04-01");
  assert.deepEqual(await rows(page, "Documents"), [["3", "2021-04-05", "기차"]]);
  await page.keyboard.press("Escape");
  await press(page, "Take out b.csv");
  await page.getByRole("alert").getByText("leave no document").waitFor();
  await press(page, "Undo");
  assert.deepEqual(await bars(page), ["바다 1", "하늘 1"]);
});
