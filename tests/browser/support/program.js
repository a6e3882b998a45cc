// The native program, which makes the models that the page is tested with.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { ROOT } from "./visit.js";

const PROGRAM = process.env.NATMAL ?? join(ROOT, "target", "debug", "natmal");

/** @param {string[]} options */
export const natmal = (...options) => execFileSync(PROGRAM, options, { encoding: "utf8", stdio: "pipe" });
