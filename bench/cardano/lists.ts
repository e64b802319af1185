/** The lists of inputs, which are kept as tab-separated facts beside this file. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The benchmark runs from dist/. */
export const BENCH_FOLDER = fileURLToPath(new URL("../bench/cardano", import.meta.url));

type Line<Always extends string, Sometimes extends string> = Readonly<
  Record<Always, string> & Partial<Record<Sometimes, string>>
>;

export type ValidatorLine = Line<
  "name" | "repository" | "path" | "purpose",
  "title" | "plutus" | "parameters" | "constructors"
>;

export type PairLine = Line<"pair" | "side" | "path" | "properties", "property"> & {
  readonly expected: "holds" | "refuted";
};

/** The first line names the columns, and `-` is an empty cell. */
function readList<T>(file: string): T[] {
  const text = readFileSync(join(BENCH_FOLDER, file), "utf8");
  const [columns, ...lines] = text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.split("\t"));
  const filled = (cells: string[]): string[][] =>
    cells.flatMap((cell, index) => (cell === "-" ? [] : [[columns[index], cell]]));
  return lines.map((cells) => Object.fromEntries(filled(cells)));
}

export function validatorLines(): ValidatorLine[] {
  return readList("validators.tsv");
}

export function pairLines(): PairLine[] {
  return readList("pairs.tsv");
}
