import type { Environment } from "../../../src/analysis/environment.ts";
import { Limits } from "../../../src/symeval/limits.ts";

interface Sizes {
  /** Inputs, outputs and the transaction's other lists. */
  readonly lists: number;
  /** In the value of an input or an output: its policies, and the names under each. */
  readonly policies: number;
  readonly names: number;
  /** Over datums and redeemers. */
  readonly loops: number;
}

/** Adding up values is what costs most, and neither the mint nor a reference input usually takes part. */
function limits({ lists, policies, names, loops }: Sizes): Limits {
  return new Limits(({ kind, name }) => {
    if (kind === "recursion") return name.includes(" function ") ? loops : Math.max(loops, lists);
    if (name.includes("tx.mint.")) return lists;
    const least = name.includes("tx.referenceInputs") ? 1 : 0;
    if (name.endsWith(".policies")) return Math.max(least, policies);
    return name.endsWith(".tokens") ? names : lists;
  });
}

/** The first suits most scripts. Where it is too costly the leaner ones follow, and where it is too small the late ones. */
export const SCOUTING: Environment["scouting"] = {
  early: [
    { lists: 2, policies: 2, names: 1, loops: 2 },
    { lists: 2, policies: 0, names: 1, loops: 1 },
    { lists: 2, policies: 0, names: 1, loops: 2 },
    { lists: 2, policies: 1, names: 1, loops: 1 },
    { lists: 2, policies: 2, names: 1, loops: 1 },
  ].map(limits),
  late: [
    { lists: 3, policies: 0, names: 1, loops: 2 },
    { lists: 3, policies: 1, names: 2, loops: 1 },
    { lists: 3, policies: 2, names: 2, loops: 1 },
    { lists: 3, policies: 3, names: 1, loops: 2 },
    { lists: 3, policies: 2, names: 2, loops: 3 },
    { lists: 4, policies: 1, names: 1, loops: 4 },
  ].map(limits),
};
