// Tables and figures as files.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { strFromU8, unzipSync } from "fflate";

import { natmal } from "./support/program.js";
import { download, drop, offer, open, paste, settled, stage, tour } from "./support/visit.js";

const { visit, file, browser, close } = await stage();
after(close);

const viewer = await browser.newPage();

const TEXT = "바다에서 고래를 보았다.\n바다와 하늘이 푸르다.\n고래가 바다에서 춤을 춘다.";

/** What a browser makes of an SVG file that stands alone: its texts, and those that its edge cuts. */
async function read(svg) {
  await viewer.goto(`data:image/svg+xml;base64,${svg.toString("base64")}`);
  return viewer.evaluate(() => {
    const frame = document.documentElement.getBoundingClientRect();
    const isInside = ({ left, top, right, bottom }) => left >= 0 && top >= 0 && right <= frame.right && bottom <= frame.bottom;
    const texts = [...document.querySelectorAll("text")];
    const cut = texts.filter((text) => !text.closest("[clip-path]") && !isInside(text.getBoundingClientRect()));
    const isBroken = Boolean(document.querySelector("parsererror"));
    return { isBroken, texts: texts.map((text) => text.textContent), cut: cut.map((text) => text.textContent) };
  });
}

test("a table downloads as the program writes it, and then as it is sorted and searched", async (t) => {
  const words = Array.from({ length: 12 }, (_, index) => `w${index}`).join(" ");
  const text = await file("sea.txt", `${TEXT}\n${words}`);
  const page = await visit(t);
  await drop(page, text);
  await page.locator(".bar").first().waitFor();
  await open(page, "Keywords");
  await settled(page);
  const csv = await download(offer(page, "All keywords", "CSV"));
  assert.equal(csv.name, "All keywords.csv");
  assert.match(String(csv.bytes), /^\ufeffword,count,docs,tfidf\r\n바다,3,3,/);
  assert.equal(String(csv.bytes), natmal("keywords", text, "--top", "0", "--format", "csv"));

  await page.getByRole("searchbox").fill("w1");
  await page.locator("th button").first().click({ clickCount: 2 });
  const sheet = strFromU8(unzipSync((await download(offer(page, "All keywords", "xlsx"))).bytes)["xl/worksheets/sheet1.xml"]);
  assert.deepEqual(sheet.match(/(?<=>)w\d+/g), ["w11", "w10", "w1"]);
});

test("all of a word's sentences are downloaded, and not only those in sight", async (t) => {
  const page = await visit(t);
  await paste(page, "바다가 넓다.\n".repeat(150));
  await page.getByRole("button", { name: "바다 150" }).click();
  const { bytes } = await download(offer(page, "Sentences with 바다", "CSV"));
  assert.equal(String(bytes).match(/,바다,/g).length, 150);
});

test("every table and figure has downloads, and each figure stands alone on white", async (t) => {
  const page = await visit(t, { colorScheme: "dark" });
  await page.locator(".source .primary").click();
  await settled(page);
  let figures = 0;
  await tour(page, async (view) => {
    assert.equal(await page.locator("main svg:not(.icon, .key, .figure *), main .grid:not(:has(.downloads))").count(), 0, view);
    for (const figure of await page.locator(".figure").all()) {
      const { name, bytes } = await download(figure.getByRole("button", { name: "SVG" }));
      const { isBroken, texts, cut } = await read(bytes);
      assert.deepEqual({ isBroken, cut }, { isBroken: false, cut: [] }, name);
      const shown = await figure.locator("svg text, .legend li").evaluateAll((all) =>
        all.map((text) => [...text.childNodes].flatMap((node) => node.nodeValue ?? []).join("")));
      assert.deepEqual(shown.filter((text) => text.trim() && !texts.includes(text)), [], name);
      // Neither CSS, which other programs don't know, nor the dark theme's ink.
      assert.doesNotMatch(String(bytes), /class=|var\(|color\(|oklab|NaN|rgb\(231, 234, 232\)/, name);
      figures++;
    }
  });
  assert.ok(figures >= 20, `${figures} figures`);
});

test("a PNG is wide enough for print, and has its Hangul", async (t) => {
  const page = await visit(t);
  const picture = async (text) => {
    await page.locator("main textarea").fill(text);
    await page.getByRole("button", { name: `${text} 1` }).waitFor();
    return (await download(offer(page, "Count", "PNG"))).bytes;
  };
  const [sea, sky] = [await picture("바다"), await picture("하늘")];
  assert.equal(sea.toString("latin1", 1, 4), "PNG");
  assert.ok(sea.readUInt32BE(16) >= 2480);
  // Boxes in place of letters would make the two alike.
  assert.ok(!sea.equals(sky));
});

test("markup and formulas in titles stay text in figures and tables", async (t) => {
  const titles = ["</svg><script>alert(1)</script>", "=1+1", "R&D \u0007 연구"];
  const table = ["title,text", ...titles.map((title) => `${title},바다 여행`)].join("\n");
  const page = await visit(t);
  await drop(page, await file("titles.csv", table));
  assert.match(String((await download(offer(page, "Documents", "CSV"))).bytes), /,'=1\+1,/);
  await open(page, "Similarity");
  await page.locator(".cell").first().waitFor();
  await settled(page);
  const { isBroken, texts } = await read((await download(page.getByRole("button", { name: "SVG" }).first())).bytes);
  assert.ok(!isBroken);
  assert.deepEqual(titles.slice(0, 2).filter((title) => !texts.includes(title)), []);
});

/** Machado, Oliveira and Fernandes (2009), for linear RGB. */
const SIGHTS = {
  typical: [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
  protanopia: [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
  deuteranopia: [[0.367, 0.861, -0.228], [0.28, 0.673, 0.047], [-0.012, 0.043, 0.969]],
  tritanopia: [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
};
const TO_XYZ = [[0.434, 0.376, 0.19], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]];
const times = (matrix, vector) => matrix.map((row) => row.reduce((sum, cell, index) => sum + cell * vector[index], 0));

function lab(colour, sight) {
  const linear = colour.match(/\d+/g).map((byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4);
  const [x, y, z] = times(TO_XYZ, times(sight, linear).map((light) => Math.min(Math.max(light, 0), 1))).map(Math.cbrt);
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

test("series stay apart for colour-blind readers, and by their marks in greyscale", async (t) => {
  const page = await visit(t);
  await page.locator(".source .primary").click();
  await open(page, "Keywords");
  await settled(page);
  const words = (await page.locator(".bar .label").allTextContents()).slice(0, 9);
  await page.getByRole("button", { name: "Trends" }).click();
  await page.locator("main .entry input").fill(words.join(", "));
  await page.keyboard.press("Enter");
  const keys = page.locator(".legend .key path");
  await keys.nth(8).waitFor();
  assert.equal(new Set(await keys.evaluateAll((keys) => keys.map((key) => key.getAttribute("d")))).size, 9);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const colours = await keys.evaluateAll((keys) => keys.map((key) => getComputedStyle(key).fill));
    for (const [name, sight] of Object.entries(SIGHTS)) {
      const seen = colours.map((colour) => lab(colour, sight));
      const distances = seen.flatMap((a, index) => seen.slice(0, index).map((b) => Math.hypot(...a.map((x, axis) => x - b[axis]))));
      assert.ok(Math.min(...distances) > 15, `${colorScheme}, ${name}: ${Math.min(...distances)}`);
    }
  }
});
