// What a first visit has to download before it sees anything.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { ROOT } from "./support/visit.js";

test("the first screen takes at most 500 KB, gzipped", async () => {
  const names = (await readdir(join(ROOT, "dist"))).filter((name) => /^app-|\.(html|css|svg)$/.test(name));
  assert.ok(names.some((name) => name.endsWith(".wasm")));
  const files = await Promise.all(names.map((name) => readFile(join(ROOT, "dist", name))));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file, { level: 9 }).length, 0);
  assert.ok(bytes <= 500_000, `${bytes} bytes. Is dist/ from scripts/build?`);
});
