import { existsSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { attempt } from "../core/failure.ts";
import { readSource } from "../core/read-source.ts";
import { isPropertyFile } from "../core/target.ts";
import { propertyFileBeside } from "./file-kinds.ts";
import { onDisk } from "./mistake.ts";

/** The files to load for one path. A folder is searched, but not its hidden folders or `node_modules`. */
export function propertyFilesUnder(path: string): string[] {
  if (!onDisk(`read ${path}`, () => statSync(path)).isDirectory()) {
    return [path, propertyFileBeside(path)].filter((file) => existsSync(file));
  }
  return globSync("**/*.{props,pir}", { cwd: path, ignore: "**/node_modules/**", caseSensitiveMatch: false })
    .sort()
    .map((file) => join(path, file))
    .filter((file) => isPropertyFile(file) || mayHoldProperties(file));
}

/** A program with no property is not loaded: it may be large, or unfinished. One that cannot be read gets its error. */
function mayHoldProperties(file: string): boolean {
  const source = attempt(file, () => readSource(file));
  return source._tag === "Left" || /^[ \t]*(necessity|sufficiency|witness)\s/m.test(source.right.text);
}

/** Each file once, however many paths and links lead to it. */
export function distinctFiles(files: readonly string[]): string[] {
  const byTarget = new Map<string, string>();
  for (const file of files) {
    const target = realpathSync.native(file);
    if (!byTarget.has(target)) byTarget.set(target, file);
  }
  return [...byTarget.values()];
}
