// Takes the pictures of the README and of docs/guide-ko.md from dist/: `node scripts/pictures.js`.

import { join } from "node:path";

import { ROOT, open, settled, stage } from "../tests/browser/support/visit.js";

const { browser, site, close } = await stage();
const page = await browser.newPage({ locale: "ko-KR", reducedMotion: "reduce", viewport: { width: 1180, height: 760 } });

/**
 * @param {string} name
 * @param {number} height Of the window, from the top of the page.
 */
async function take(name, height) {
  await page.setViewportSize({ width: 1180, height });
  await page.mouse.move(0, 0);
  await settled(page);
  await page.evaluate(() => scrollTo(0, 0));
  await page.screenshot({ path: join(ROOT, "docs", "pictures", `${name}.png`) });
}

/** @param {string} name */
const press = (name) => page.getByRole("button", { name, exact: true }).first().click();

await page.goto(site.url);
await press("예시로 해 보기");
await page.locator(".passage").waitFor();
await take("text", 740);

await open(page, "키워드");
await page.locator(".bar").first().click();
await page.locator(".sentences").waitFor();
await take("refine", 620);
await page.keyboard.press("Escape");

await open(page, "연결망");
await page.locator(".node").first().waitFor();
await take("network", 1060);

await open(page, "토픽");
await page.locator(".bubble").first().waitFor();
await take("topics", 700);

await press("내보내기");
await page.locator(".methods").waitFor();
await take("export", 620);
await close();
