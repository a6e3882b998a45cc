// The Network and News views, and the Keywords view's cloud, trends and contrast.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { strFromU8, unzipSync } from "fflate";

import { bars, download, drop, offer, open, paste, rows, settled, stage } from "./support/visit.js";

const { visit, file, close } = await stage();
after(close);

const COLOURS = "red blue. red blue. red blue green. green pink.\npink gray. gray teal. teal pink.";
const NEWS = `date,outlet,page,title
2026-03-16,Sun,A1면,council tram budget vote
2026-03-16,Star,3면,tram budget vote council dam drought
2026-03-16,Moon,B1,dam drought tram
2026-03-16,Moon,1면,mayor secret villa
2026-03-16,Sun,A30면,lantern parade
2026-03-17,Sun,A2면,tram budget vote delayed
2026-03-17,Star,A4면,council tram vote
2026-03-17,Moon,A9면,lantern festival
`;

async function viewOf(t, view, bring, options) {
  const page = await visit(t, options);
  await bring(page);
  await page.locator(".bar").first().waitFor();
  await open(page, view);
  await settled(page);
  return page;
}

const sample = (page) => page.locator(".source .primary").click();
const colours = (page) => paste(page, COLOURS);
const news = async (page) => drop(page, await file("news.csv", NEWS));

async function middleOf(page, word) {
  const { x, y, width, height } = await page.locator(`.node:has(text:text-is("${word}")) path`).boundingBox();
  return [x + width / 2, y + height / 2];
}

async function assertApart(labels, count) {
  const boxes = await labels.evaluateAll((all) => all.map((label) => label.getBoundingClientRect().toJSON()));
  assert.equal(boxes.length, count);
  // A line's box is taller than its letters.
  const meet = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.top + a.bottom - b.top - b.bottom) < 0.75 * (a.height + b.height);
  assert.deepEqual(boxes.filter((a, index) => boxes.slice(0, index).some((b) => meet(a, b))), []);
}

async function enter(page, text) {
  await page.locator("main .entry input").fill(text);
  await page.keyboard.press("Enter");
  await settled(page);
}

for (const width of [1280, 360]) {
  test(`at ${width} px every word of a network has a label of its own, in the same place each time`, async (t) => {
    const page = await viewOf(t, "Network", sample, { viewport: { width, height: 800 } });
    const first = await page.locator(".graph .surface svg").innerHTML();
    for (const size of [200, 50]) {
      await page.locator(".picture-controls select").first().selectOption(String(size));
      await settled(page);
      await assertApart(page.locator(".node text"), size);
    }
    assert.equal(await page.locator(".graph .surface svg").innerHTML(), first);
  });
}

test("the threshold drops light edges, and the centralities follow", async (t) => {
  const page = await viewOf(t, "Network", colours);
  const degree = async () => (await rows(page, "Centralities")).find(([word]) => word === "red")[2];
  assert.equal(await degree(), "0.400");
  await page.getByRole("slider").press("End");
  await page.getByText("Words 6 · lines 1 ·").waitFor();
  assert.equal(await degree(), "0.200");
  await page.getByRole("button", { name: "Automatic" }).click();
  await page.getByText("Words 6 · lines 7 ·").waitFor();
});

test("an edge opens its sentences, a node moves when dragged, and a word has its own network", async (t) => {
  const page = await viewOf(t, "Network", colours, { viewport: { width: 1280, height: 1000 } });
  const [[x, y], [u, v]] = [await middleOf(page, "red"), await middleOf(page, "blue")];
  await page.mouse.click((x + u) / 2, (y + v) / 2);
  await page.locator(".sentences").waitFor();
  assert.equal(await page.locator(".sentences li").count(), 3);
  assert.deepEqual(new Set(await page.locator(".sentences mark").allTextContents()), new Set(["red", "blue"]));
  await page.keyboard.press("Escape");

  const [left, top] = await middleOf(page, "green");
  await page.mouse.move(left, top);
  await page.mouse.down();
  await page.mouse.move(left + 12, top + 8, { steps: 4 });
  await page.mouse.up();
  await settled(page);
  const moved = await middleOf(page, "green");
  assert.ok(Math.hypot(moved[0] - left - 12, moved[1] - top - 8) < 2, `${moved}`);

  await page.mouse.click(...moved);
  await page.getByRole("region", { name: "green" }).getByRole("button", { name: "Ego network" }).click();
  await settled(page);
  assert.deepEqual((await page.locator(".node text").allTextContents()).sort(), ["blue", "green", "pink", "red"]);
  await enter(page, "red, zebra");
  assert.match(await page.getByRole("alert").textContent(), /zebra/);
});

test("a cluster's name outlives the view, and goes into the downloads", async (t) => {
  const page = await viewOf(t, "Network", colours);
  await page.getByLabel("Cluster 1").fill("<따뜻한> 색");
  await page.keyboard.press("Enter");
  await open(page, "Keywords");
  await open(page, "Network");
  assert.ok((await rows(page, "Centralities")).some((row) => row.includes("<따뜻한> 색")));
  const saved = async (title, format) => (await download(offer(page, title, format))).bytes;
  assert.match(String(await saved("Word network", "SVG")), />&lt;따뜻한&gt; 색</);
  assert.match(String(await saved("Edge list", "GEXF")), /for="cluster_name" value="&lt;따뜻한&gt; 색"/);
  assert.match(String(await saved("Edge list", "CSV")), /source,target,weight,count\r\nblue,red,3.0,3\r\n/);
  const matrix = strFromU8(unzipSync(await saved("Matrix for UCINET", "xlsx"))["xl/worksheets/sheet1.xml"]);
  assert.match(matrix, /<dimension ref="A1:G7"/);
});

test("a day has its stories, marked headlines, graph and pages", async (t) => {
  const page = await viewOf(t, "News", news);
  const story = page.locator(".stories > li").first();
  assert.match(await story.locator("summary").textContent(), /2 outlets · 2 headlines.*Day 2/);
  await page.getByRole("button", { name: "Previous day" }).click();
  const marked = (await rows(page, "Ranked headlines")).filter((row) => row[1]).map((row) => row.slice(1, 3));
  assert.deepEqual(marked, [["Top 3%", "tram budget vote council dam drought"], ["Exclusive?", "mayor secret villa"]]);
  assert.deepEqual((await story.locator(".outlet").allTextContents()).sort(), ["Moon", "Star", "Sun"]);
  assert.equal(await page.locator(".graph .node").count(), 5);
  await page.getByRole("region", { name: "Share of pages" }).getByText("3면").waitFor();
  await page.locator(".node.ringed path").scrollIntoViewIfNeeded();
  await page.locator(".node.ringed path").click({ force: true });
  await page.getByRole("dialog", { name: "Document 2" }).waitFor();
});

test("a timeline follows a word, and leads to its days", async (t) => {
  const page = await viewOf(t, "News", news);
  await enter(page, "tram");
  assert.deepEqual(await page.locator(".timeline time").allTextContents(), ["2026-03-17", "2026-03-16"]);
  await enter(page, "drought");
  await page.locator(".timeline button").click();
  assert.equal((await rows(page, "Ranked headlines")).length, 5);
  await enter(page, "zebra");
  assert.match(await page.getByRole("alert").textContent(), /no headline holds/i);
});

test("headlines without dates are one day", async (t) => {
  const page = await viewOf(t, "News", (page) => paste(page, "tram budget vote\ntram budget\nlantern"));
  assert.equal((await rows(page, "Ranked headlines")).length, 3);
  assert.equal(await page.locator(".day-picker, .timeline").count(), 0);
});

test("the cloud's words keep apart, and open their sentences", async (t) => {
  const page = await viewOf(t, "Keywords", sample);
  await page.getByRole("button", { name: "Cloud" }).click();
  await settled(page);
  await assertApart(page.locator(".cloud text"), 120);
  await page.locator(".cloud text").first().click();
  await page.locator(".sentences").waitFor();
});

test("trends count chosen words by period, and a contrast finds each side's words", async (t) => {
  const page = await viewOf(t, "Keywords", news);
  await page.getByRole("button", { name: "Trends" }).click();
  await enter(page, "dam, tram, vote");
  assert.deepEqual((await rows(page, "By period"))[0], ["2026-03-16", "dam", "2", "2", "40.0%"]);
  assert.equal(await page.locator("g.series polyline").count(), 3);
  await page.getByRole("button", { name: "Contrast" }).click();
  await settled(page);
  await page.getByLabel("Divide by").selectOption("Date");
  await page.getByRole("heading", { name: "Before 2026-03-17" }).waitFor();
  assert.match((await bars(page))[0], /^(dam|drought) /);
});
