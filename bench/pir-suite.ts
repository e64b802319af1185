import type { Case, Suite } from "./case.ts";
import { type Family, generate } from "./families.ts";
import { pirouetteCases } from "./pirouette.ts";

const UNFINISHED = { seconds: 60, isLowerBound: true } as const;

/** The times are those of Pirouette 1325a120, built with GHC 9.0.2 -O1, with z3 4.8.12, on a quiet 2-core machine. */
const SIZES: readonly (readonly [family: Family, size: number, peer?: Case["peer"]])[] = [
  ["list-sum", 32, { seconds: 1.5 }],
  ["multisig", 5, { seconds: 2.7 }],
  ["multisig", 6, { seconds: 22 }],
  ["multisig", 8, UNFINISHED],
  ["multisig", 32],
  ["inputs", 6, { seconds: 7.3 }],
  ["inputs", 8, UNFINISHED],
  ["inputs", 32],
  ["wide-bug", 10, { seconds: 4.9 }],
  ["wide-bug", 12, { seconds: 28 }],
  ["wide-bug", 32],
  ["wide-safe", 10, { seconds: 4.8 }],
  ["wide-safe", 32],
];

export function pirSuite({ pirouette }: { readonly pirouette?: string }): Suite {
  const own = pirouette === undefined ? undefined : pirouetteCases(pirouette);
  const generated = SIZES.map(
    ([family, size, peer]): Case => ({
      name: `${family} ${size}`,
      files: { "problem.pir": generate(family, size) },
      args: ["sufficiency", "problem.pir", "--entry", "target", "--result", "False"],
      right: [family === "wide-safe" ? "proved" : "refuted"],
      peer,
    }),
  );
  return {
    peer: { name: "Pirouette", nodeSeconds: 0.09 },
    timed: [...(own?.timed ?? []), ...generated],
    checked: own?.checked ?? [],
    skipped: own ? undefined : "Skipped Minswap and Pirouette's own programs: give its checkout with --pirouette DIR.",
  };
}
