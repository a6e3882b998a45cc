// Times a t-SNE map of the bundled vectors in the page, and its frames while it is dragged and
// zoomed. Run scripts/build first, then: node benches/map_page.js [POINTS]

import { stage } from "../tests/browser/support/visit.js";

const points = Number(process.argv[2] ?? 20_000);
const { browser, site, close } = await stage();
const page = await browser.newPage({ locale: "en-US", viewport: { width: 1280, height: 1100 } });
const started = performance.now();
await page.goto(`${site.url}#view=vectors&dots=${points}`);
await page.getByRole("application").hover({ timeout: 300_000 });
console.log(`| Measure, ${points} points | Result |\n| --- | --- |`);
console.log(`| From opening the page to the t-SNE map | ${((performance.now() - started) / 1000).toFixed(1)} s |`);

/** Runs in the page, and collects the milliseconds between frames. */
function watchFrames() {
  /** @type {number[]} */
  const gaps = [];
  /** @param {number} last */
  const follow = (last) =>
    requestAnimationFrame((now) => {
      gaps.push(now - last);
      follow(now);
    });
  requestAnimationFrame(follow);
  return gaps;
}

const frames = await page.evaluateHandle(watchFrames);
const box = (await page.getByRole("application").boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };

/** @type {(name: string, move: (step: number) => Promise<void>) => Promise<void>} */
async function measure(name, move) {
  await page.waitForTimeout(500);
  await frames.evaluate((gaps) => gaps.splice(0));
  for (let step = 0; step < 90; step++) await move(step);
  const gaps = (await frames.jsonValue()).sort((a, b) => a - b);
  const at = (/** @type {number} */ share) => gaps[Math.floor(share * (gaps.length - 1))].toFixed(0);
  console.log(`| Between frames while ${name}: median, 95%, longest | ${at(0.5)}, ${at(0.95)}, ${at(1)} ms |`);
}

await page.mouse.down();
await measure("panning", (step) => page.mouse.move(box.x + box.width / 2 + 350 * Math.sin(step / 15), box.y + box.height / 2 + 150 * Math.sin(step / 23)));
await page.mouse.up();
await measure("zooming", (step) => page.mouse.wheel(0, step < 45 ? -20 : 20));
await close();
