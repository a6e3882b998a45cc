import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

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
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = paths.find((path) => existsSync(path));
  if (!executablePath) throw new Error(`None of ${NAMES.join(", ")} is on PATH.`);
  const gpu = webGpu ? "--enable-unsafe-webgpu" : "--disable-gpu";
  return chromium.launch({ executablePath, args: [...QUIET, gpu] });
}
