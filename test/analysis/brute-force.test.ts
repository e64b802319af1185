import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { useChecker } from "../support/checker.ts";
import { SOLVERS } from "../support/solvers.ts";
import { Depths, listOf, randomProblem, treeOf } from "./random-programs.ts";

const RUNS = Number(process.env.PIROU_TEST_RUNS ?? 150);
const SEED = Number(process.env.PIROU_TEST_SEED ?? 20270102);

const listsUpTo = (length: number): bigint[][] =>
  length === 0 ? [[]] : [[], ...listsUpTo(length - 1).flatMap((rest) => [-1n, 0n, 1n].map((item) => [item, ...rest]))];

const twig = (value: bigint) => [null, value, null];
const TREES = [null, twig(0n), twig(1n), [twig(1n), -1n, null], [null, 2n, twig(0n)], [twig(1n), 0n, twig(1n)]];
const DEEP_TREE = [[[twig(1n), 0n, null], 0n, null], 1n, twig(2n)];

const FUNCTIONS = [() => 0n, (n) => n(), (n) => 1n - n(), (n) => (n() === 1n ? 3n : 1n)];

/** Every combination of the first four inputs. Those of the others are too many, so they are drawn at random. */
const COMBINATIONS = [-2n, -1n, 0n, 1n, 2n, 3n, 8n].flatMap((x) =>
  [false, true].flatMap((b) =>
    [...listsUpTo(3), [2n, 1n, 0n, 3n], [0n, 0n, 0n, 0n, 1n]].flatMap((xs) =>
      [null, 0n, 2n].map((m) => ({ x, b, xs, m })),
    ),
  ),
);
const OTHERS = fc.record({
  y: fc.constantFrom(-3n, -1n, 0n, 1n, 2n),
  t: fc.constantFrom(...TREES, DEEP_TREE),
  s: fc.constantFrom("a", "b", "c"),
  g: fc.constantFrom(...FUNCTIONS),
});
const SMALL_INPUTS = fc
  .sample(OTHERS, { seed: SEED, numRuns: COMBINATIONS.length })
  .map((others, index) => ({ ...others, ...COMBINATIONS[index] }));

const depthOf = (tree) => (tree === null ? 0 : 1 + Math.max(depthOf(tree[0]), depthOf(tree[2])));

function judged(problem, { x, y, b, xs, m, t, s, g }) {
  const depths = new Depths();
  const values = { x, y, b, s, g, xs: listOf(xs), m: m === null ? null : { just: () => m }, t: treeOf(t) };
  const env = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, () => value]));
  const standing = problem.judge({ ...env, depths });
  const sizes = { "length of xs": xs.length, "depth of t": depthOf(t) };
  const size = (site: string) => sizes[site] ?? depths.of(site.replace("recursion of ", ""));
  return { standing, within: (bounds) => Object.entries(bounds).every(([site, bound]) => size(site) <= bound) };
}

const integers = (text: string) => (text.match(/-?\d+/g) ?? []).map(BigInt);

function readTree(words: string[]) {
  return words.shift() === "Leaf" ? null : [readTree(words), BigInt(words.shift()), readTree(words)];
}

/** A table is its rows' arguments and results in turn, and then its default. */
function readTable(numbers: bigint[]) {
  const [argument, result, ...rest] = numbers;
  return numbers.length === 1 ? () => argument : (n) => (n() === argument ? result : readTable(rest)(n));
}

function readInputs({ x, y, b, xs, m, t, s, g }) {
  return {
    x: integers(x)[0],
    y: integers(y)[0],
    b: b === "True",
    xs: integers(xs),
    m: integers(m)[0] ?? null,
    t: readTree(t.match(/[-\w]+/g)),
    s: JSON.parse(s),
    g: readTable(integers(g)),
  };
}

/** With none, pirou chooses how far to go. */
const BOUNDS = fc.option(fc.integer({ min: 1, max: 4 }), { nil: undefined, freq: 10 });

describe.each(SOLVERS)("against brute force, with %s", (solver) => {
  const { check } = useChecker(solver);

  test(
    "no verdict hides an input within its bounds, and every input shown is real",
    async () => {
      const seen = new Set<string>();
      const agrees = async (problem, bound: number | undefined) => {
        const result = await check(problem.source, { bound, timeoutSeconds: problem.excuses.length > 0 ? 10 : 60 });
        if (result.verdict === "unknown" && problem.excuses.some((excuse) => excuse.test(result.reason))) return;
        seen.add(result.verdict);
        if (result.verdict === "refuted" || result.verdict === "found") {
          const { standing } = judged(problem, readInputs(result.inputs));
          expect(standing).toBe(result.verdict === "refuted" ? "violates" : "satisfies");
          return;
        }
        expect(["proved", "bounded", "vacuous"]).toContain(result.reason ?? result.verdict);
        if (result.verdict !== "vacuous") {
          expect(Object.keys(result.bounds).length > 0).toBe(result.verdict === "bounded");
          expect(judged(problem, readInputs(result.example)).standing).toBe("satisfies");
        }
        const allowed = result.verdict === "vacuous" ? ["outside"] : ["outside", "satisfies"];
        const hidden = SMALL_INPUTS.find((inputs) => {
          const { standing, within } = judged(problem, inputs);
          return !allowed.includes(standing) && within(result.bounds);
        });
        expect(hidden).toBeUndefined();
      };
      await fc.assert(fc.asyncProperty(randomProblem, BOUNDS, agrees), {
        seed: SEED,
        numRuns: RUNS,
      });
      expect([...seen].sort()).toEqual(["bounded", "found", "proved", "refuted", "vacuous"]);
    },
    RUNS * 2000,
  );
});
