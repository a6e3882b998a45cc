// Trains in the page on ready tokens, and prints the seconds for each number of epochs as JSON.
// See embeddings_page.py.

import { bars, drop, open, stage } from "../tests/browser/support/visit.js";

const [text, method, ...epochs] = process.argv.slice(2);
const { browser, site, close } = await stage();
const page = await browser.newPage({ locale: "en-US" });
page.setDefaultTimeout(600_000);
await page.goto(`${site.url}#tokenizer=spaces&device=cpu&trainer=${method}`, { waitUntil: "networkidle" });
await drop(page, text);
await bars(page);
await open(page, "Models");
await page.locator("main").getByText("Settings").click();

const seconds = [];
for (const count of epochs) {
  await page.getByLabel("Epochs").fill(count);
  await page.getByRole("button", { name: "Train", exact: true }).click();
  const start = performance.now();
  await page.locator(`.facts div:has(dt:text-is("Epochs")) dd:text-is("${count}")`).waitFor();
  seconds.push((performance.now() - start) / 1000);
}
console.log(JSON.stringify(seconds));
await close();
