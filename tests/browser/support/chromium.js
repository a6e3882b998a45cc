import { chromium } from "playwright-core";

import { onPath } from "./path.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const QUIET = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/**
 * Starts the Chromium on PATH. With `webGpu` it has a software adapter, and without it none.
 * @param {{webGpu?: boolean}} options
 */
export function launch({ webGpu = false } = {}) {
  const gpu = webGpu ? "--enable-unsafe-webgpu" : "--disable-gpu";
  return chromium.launch({ executablePath: onPath(NAMES), args: [...QUIET, gpu] });
}
