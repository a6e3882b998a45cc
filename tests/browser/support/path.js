import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * The first of these programs that is on PATH.
 * @param {string[]} names
 */
export function onPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  if (!found) throw new Error(`None of ${names.join(", ")} is on PATH.`);
  return found;
}
