// From the program's `train` and `share` to a query in the page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";

import { host } from "./support/host.js";
import { natmal } from "./support/program.js";
import { bars, drop, open, stage } from "./support/visit.js";

const { visit, file, folder, site, close } = await stage();
const elsewhere = await host({ "/": folder }, { "access-control-allow-origin": "*" });
const closed = await host({ "/": folder });
after(() => Promise.all([close(), elsewhere.close(), closed.close()]));

const LAW = ["검찰", "법원", "수사", "재판", "판사", "영장"];
const FOOD = ["김치", "된장", "국수", "만두", "두부", "나물"];
const sentence = (_, line) => [1, 2, 3, 4, 5].map((step) => [LAW, FOOD][line % 2][(step * (line % 7) + (line % 11)) % 6]).join(" ");
const corpus = await file("corpus.txt", Array.from({ length: 4000 }, sentence).join("\n"));
const model = join(folder, "news.natmal");
natmal("train", "embeddings", corpus, "-o", model, "--dim", "16", "--sample", "0", "--threads", "1");

/** The link that `share` prints for a file served from `base`, and the file's address. */
function share(base, page = site.url) {
  const [link] = natmal("share", model, "--to", folder, "--url", base, "--page", page).match(/http\S+#\S+/);
  return { link, url: new URLSearchParams(new URL(link).hash.slice(1)).get("model") };
}

async function ask(page, word) {
  await page.getByRole("searchbox", { name: "Word", exact: true }).fill(word);
  await page.keyboard.press("Enter");
}

async function checkNeighbours(page) {
  await ask(page, "검찰".normalize("NFD"));
  const nearest = (await bars(page)).slice(0, 5).map((bar) => bar.split(" ")[0]);
  assert.deepEqual(nearest.sort(), LAW.slice(1).sort());
}

async function failure(t, address, allowed = []) {
  const page = await visit(t, { address, allowed });
  if (allowed.length) await page.getByRole("button", { name: "Download" }).click();
  const message = await page.getByRole("alert").textContent();
  await page.getByText("No model is open").waitFor();
  return message;
}

const own = share(new URL("/files/", site.url).href);

test("a link from the page's own origin opens at once, and is searched on the CPU", async (t) => {
  const page = await visit(t, { address: own.link });
  await checkNeighbours(page);
  await page.getByText("Ran on the CPU").waitFor();
  await ask(page, "검철");
  assert.match(await page.getByRole("alert").textContent(), /검철.*검찰/);
  assert.doesNotMatch(decodeURIComponent(page.url()), /검/);
  await open(page, "Models");
  await page.getByRole("img", { name: "Loss through training" }).waitFor();
  assert.match(await page.locator(".facts").textContent(), /Dimensions16/);
});

test("#device=gpu searches through WebGPU", async (t) => {
  const gpu = await stage({ webGpu: true });
  const page = await gpu.visit(t, { address: `${gpu.site.url}#device=gpu` });
  t.after(gpu.close);
  await drop(page, model);
  await checkNeighbours(page);
  await page.getByText("Ran on the GPU").waitFor();
});

test("without WebGPU, #device=gpu falls back and says so", async (t) => {
  const page = await visit(t, { address: `${own.link}&device=gpu` });
  await checkNeighbours(page);
  await page.getByText("The CPU took over").waitFor();
});

test("another origin is asked for only with leave, without credentials, and once", async (t) => {
  const { link, url } = share(elsewhere.url);
  const page = await visit(t, { address: link, allowed: [url] });
  await page.context().addCookies([{ name: "session", value: "secret", url: elsewhere.url }]);
  await page.getByText(new URL(url).host).waitFor();
  assert.equal(elsewhere.requests.length, 0);
  await page.getByRole("button", { name: "Download" }).click();
  await checkNeighbours(page);
  await page.reload();
  await checkNeighbours(page);
  assert.deepEqual(elsewhere.requests.map(({ headers }) => [headers.cookie, headers.referer]), [[undefined, undefined]]);
});

test("a link that fails says how", async (t) => {
  const refused = share(closed.url);
  const other = own.link.replace(/.$/, (last) => (last === "0" ? "1" : "0"));
  const to = (name) => own.link.replace(/news-\w+\.natmal/, name);
  await file("moved.html", "<!doctype html><title>Moved</title>");
  await file("short.natmal", (await readFile(model)).subarray(0, -100));
  assert.match(await failure(t, own.link.slice(0, -20)), /link is cut short/);
  assert.match(await failure(t, own.link.slice(0, -80)), /link is cut short/);
  assert.match(await failure(t, refused.link, [refused.url]), /refuses reads from other sites/);
  assert.match(await failure(t, to("gone.natmal")), /no file at .* \(404\)/);
  assert.match(await failure(t, to("moved.html")), /is a web page/);
  assert.match(await failure(t, to("short.natmal")), /model is cut short/);
  assert.match(await failure(t, other), /SHA-256 differs/);
});

test("an altered model is refused, and the open one stays", async (t) => {
  const page = await visit(t);
  await drop(page, model);
  await checkNeighbours(page);
  const bytes = await readFile(model);
  bytes[bytes.length - 100] ^= 1;
  await drop(page, await file("altered.natmal", bytes));
  assert.match(await page.getByRole("alert").textContent(), /altered/);
  await checkNeighbours(page);
});
