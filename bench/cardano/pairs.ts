/** Disclosed bugs: each property is refuted before the fix, and holds after it. */
import { basename } from "node:path";
import { type PairLine, pairLines } from "./lists.ts";
import type { Outcome, Row, Table, Target } from "./row.ts";
import { allRight, atLeast, countOk, under } from "./targets.ts";

const PAIRS_WANTED = 18;

function rowOf({ pair, side, path, properties, property, expected }: PairLine): Row {
  return {
    name: `${pair} ${side}`,
    script: `pairs/${pair}/${side}/${basename(path)}`,
    properties,
    flags: property ? ["--only", property] : [],
    expected: [expected],
  };
}

function sideOf(outcomes: readonly Outcome[], pair: string, side: string): Outcome | undefined {
  return outcomes.find(({ row }) => row.name === `${pair} ${side}`);
}

export function minswapTable(): Table {
  const rows = pairLines()
    .filter(({ pair }) => pair === "P01")
    .map(rowOf);
  return {
    title: "Minswap's NFT policy",
    rows,
    targets: (outcomes) => [
      allRight(rows, outcomes),
      under("counterexample", sideOf(outcomes, "P01", "vulnerable")?.seconds, 2),
    ],
  };
}

/** Why the fixed build was searched less far than the bug needed. A limit that it does not list did not matter there. */
function shortfalls(vulnerable: Outcome, fixed: Outcome): string[] {
  const { needed } = vulnerable.results[0];
  const { verdict, bounds } = fixed.results[0];
  if (verdict === "proved") return [];
  if (verdict === "refuted") return ["the fixed build breaks the property too"];
  if (!needed) return ["the counterexample does not say what it needed"];
  return Object.entries(needed)
    .filter(([limit, size]) => limit in bounds && bounds[limit] < size)
    .map(([limit, size]) => `${limit} ${bounds[limit]}, needed ${size}`);
}

function separated(pairs: readonly string[], outcomes: readonly Outcome[]): Target {
  const answered = pairs.flatMap((pair) => {
    const [vulnerable, fixed] = [sideOf(outcomes, pair, "vulnerable"), sideOf(outcomes, pair, "fixed")];
    return vulnerable?.status === "ok" && fixed?.status === "ok" ? { pair, gaps: shortfalls(vulnerable, fixed) } : [];
  });
  const shallow = answered.filter(({ gaps }) => gaps.length > 0);
  const target = atLeast("pairs told apart", answered.length - shallow.length, PAIRS_WANTED, pairs.length);
  const notes = shallow.map(({ pair, gaps }) => `${pair} not counted: ${gaps.join("; ")}`);
  return { ...target, measured: [target.measured, ...notes].join(". ") };
}

export function pairsTable(): Table {
  const lines = pairLines();
  const rows = lines.map(rowOf);
  const pairs = [...new Set(lines.map(({ pair }) => pair))];
  const wrongFixes = lines.filter(({ side }) => side.startsWith("wrong-"));
  const targets = (outcomes: readonly Outcome[]): Target[] => {
    const stillRefuted = countOk(wrongFixes.flatMap(({ pair, side }) => sideOf(outcomes, pair, side) ?? []));
    const wrong = outcomes.filter(({ status }) => status === "WRONG").length;
    return [
      separated(pairs, outcomes),
      atLeast("wrong fixes refuted", stillRefuted, wrongFixes.length, wrongFixes.length),
      { wanted: "wrong verdicts: none", measured: `${wrong}`, isMet: wrong === 0 },
    ];
  };
  return { title: "Disclosed bugs, before and after the fix", rows, targets };
}
