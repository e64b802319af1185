import { statSync } from "node:fs";
import { dirname, extname, isAbsolute, join } from "node:path";
import { errorAt } from "./failure.ts";
import { readSource } from "./read-source.ts";
import type { Span } from "./source.ts";

export const PROPERTY_EXTENSION = ".props";

/** How the files that hold compiled Cardano scripts end. An envelope may have no extension at all. */
export const SCRIPT_EXTENSIONS = [".plutus", ".json", ".plutus.json", ".uplc", ".flat", ".cbor", ".hex", ""];

export interface Target {
  readonly path: string;
  /** The `use` that names it. */
  readonly wantedAt?: Span;
}

export function extensionOf(file: string): string {
  return extname(file).toLowerCase();
}

export function isPropertyFile(file: string): boolean {
  return extensionOf(file) === PROPERTY_EXTENSION;
}

/** The path that a `use` or an `import` in `file` means. */
export function pathFrom(file: string, written: string): string {
  return isAbsolute(written) ? written : join(dirname(file), written);
}

export function programBeside(propertyFile: string): string | undefined {
  const stem = propertyFile.slice(0, -PROPERTY_EXTENSION.length);
  const candidates = [".pir", ...SCRIPT_EXTENSIONS].map((extension) => stem + extension);
  return candidates.find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

export function noProgram(propertyFile: string): Error {
  const beside = `${propertyFile.slice(0, -PROPERTY_EXTENSION.length)}.pir`;
  const help = `Put it beside ${beside} or a compiled script of that name, or name its target with a line such as: use "contract.pir"`;
  return errorAt(undefined, `${propertyFile} has no program to speak of.`, help);
}

/** Strings and comments are matched only so that a `use` inside one is passed over. */
const USE = /^[ \t]*use\s+("(?:[^"\\\n]|\\.)*")|"(?:[^"\\]|\\.)*"|--.*|\{-[\s\S]*?-\}/gm;

/**
 * The program that a file is or speaks of, which decides its language. This only glances at a property file, and
 * leaves every mistake in one to the language's loader.
 */
export function targetOf(file: string): Target {
  const seen = new Set<string>();
  let target: Target = { path: file };
  while (isPropertyFile(target.path) && !seen.has(target.path)) {
    seen.add(target.path);
    target = namedBy(target) ?? target;
  }
  return target;
}

function namedBy({ path, wantedAt }: Target): Target | undefined {
  const source = readSource(path, wantedAt);
  const use = [...source.text.matchAll(USE)].find((match) => match[1]);
  if (use) {
    const end = use.index + use[0].length;
    const written = use[1].slice(1, -1).replace(/\\(.)/g, "$1");
    return { path: pathFrom(path, written), wantedAt: { source, start: end - use[1].length, end } };
  }
  const beside = programBeside(path);
  return beside === undefined ? undefined : { path: beside };
}
