// Files as users save them.

import assert from "node:assert/strict";
import { dirname } from "node:path";
import { after, test } from "node:test";

import { cp949, xlsx } from "./support/files.js";
import { bars, drop, paste, rows, stage } from "./support/visit.js";

const { visit, file, close } = await stage();
after(close);

test("a BIGKinds workbook offers its 키워드 column", async (t) => {
  const body = `${"도서관을 짓는다. ".repeat(30).slice(0, 198)}..`;
  const keywords = "도서관,예산,예산,시의회,예산,개관,주민,설계,열람실,공사";
  const article = (day) => [`202103${day}`, "은류일보", "새 도서관", keywords, body];
  const page = await visit(t);
  const header = ["일자", "언론사", "제목", "키워드", "본문"];
  await drop(page, await file("news.xlsx", xlsx([header, ...[28, 29, 30].map(article)])));
  assert.match((await bars(page))[0], /^도서관/);
  assert.deepEqual((await rows(page, "Documents"))[2].slice(0, 4), ["3", "새 도서관", "2021-03-30", "은류일보"]);
  await page.getByText("The text is cut off at about 200 characters").waitFor();
  await page.getByRole("button", { name: "Use “키워드”" }).click();
  assert.equal((await bars(page))[0], "예산 9");
});

test("a CP949 table without a header loses no row, and its columns can be chosen", async (t) => {
  const line = (menu) => `2021.3.30.,시장 소식,"시장에서 ${menu}을 팔고, 손님이 아침부터 길게 줄을 서서 차례를 기다린다."\r\n`;
  const page = await visit(t);
  await drop(page, await file("crawl.csv", cp949(["똠얌꿍", "비빔밥", "김밥"].map(line).join(""))));
  const documents = await rows(page, "Documents");
  assert.equal(documents.length, 3);
  assert.match(documents[0].at(-1), /똠얌꿍/);
  await page.getByRole("combobox", { name: "Title" }).selectOption("None");
  await page.getByRole("combobox", { name: "Text" }).selectOption("Column 2");
  assert.deepEqual((await bars(page)).sort(), ["소식 3", "시장 3"]);
});

test("each file of a dropped folder is a document", async (t) => {
  await file("essays/inner/둘째.txt", "바다가 넓다.\n바다는 깊다.");
  const page = await visit(t);
  await drop(page, dirname(await file(`essays/${"첫째".normalize("NFD")}.txt`, "바다를 본다.")));
  assert.equal((await bars(page))[0], "바다 3");
  assert.equal((await rows(page, "Documents")).length, 2);
});

test("the file button opens a file, and ambiguous dates are asked about", async (t) => {
  const page = await visit(t);
  await page.getByLabel("Open files").setInputFiles(await file("dates.csv", "date,text\n03/04/2021,바다\n05/06/2021,하늘\n"));
  assert.match(await page.getByRole("alert").textContent(), /ambiguous/);
  await page.getByRole("combobox", { name: "Order of dates" }).selectOption("Day, month, year");
  assert.deepEqual((await rows(page, "Documents"))[0], ["1", "2021-04-03", "바다"]);
});

test("a file that can't be read is named, and what was typed comes back", async (t) => {
  const page = await visit(t);
  await paste(page, "바다가 넓다");
  await drop(page, await file("paper.pdf", "%PDF-1.7\n"));
  assert.match(await page.getByRole("alert").textContent(), /paper\.pdf.*CSV/);
  await page.getByRole("button", { name: "Close this text" }).click();
  assert.equal(await page.getByRole("textbox").inputValue(), "바다가 넓다");
  assert.equal((await bars(page))[0], "바다 1");
});
