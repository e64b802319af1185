import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { useChecker } from "../support/checker.ts";
import { SOLVERS } from "../support/solvers.ts";
import { Depths, listOf, randomProblem } from "./random-programs.ts";

const RUNS = Number(process.env.PIROU_TEST_RUNS ?? 150);
const SEED = Number(process.env.PIROU_TEST_SEED ?? 20270102);

const listsUpTo = (length: number): bigint[][] =>
  length === 0 ? [[]] : [[], ...listsUpTo(length - 1).flatMap((rest) => [-1n, 0n, 1n].map((item) => [item, ...rest]))];

const SMALL_INPUTS = [-2n, -1n, 0n, 1n, 2n, 3n, 8n].flatMap((x) =>
  [false, true].flatMap((b) =>
    [...listsUpTo(3), [2n, 1n, 0n, 3n], [0n, 0n, 0n, 0n, 1n]].flatMap((xs) =>
      [null, 0n, 2n].map((m) => ({ x, b, xs, m })),
    ),
  ),
);

function judged(problem, { x, b, xs, m }) {
  const depths = new Depths();
  const env = {
    x: () => x,
    b: () => b,
    xs: () => listOf(xs),
    m: () => (m === null ? null : { just: () => m }),
    depths,
  };
  const standing = problem.judge(env);
  const size = (site: string) => (site === "length of xs" ? xs.length : depths.of(site.replace("recursion of ", "")));
  return { standing, within: (bounds) => Object.entries(bounds).every(([site, bound]) => size(site) <= bound) };
}

function readInputs({ x, b, xs, m }) {
  const integers = (text: string) => (text.match(/-?\d+/g) ?? []).map(BigInt);
  return { x: integers(x)[0], b: b === "True", xs: integers(xs), m: integers(m)[0] ?? null };
}

describe.each(SOLVERS)("against brute force, with %s", (solver) => {
  const { check } = useChecker(solver);

  test(
    "no verdict hides an input within its bounds, and every input shown is real",
    async () => {
      const seen = new Set<string>();
      const agrees = async (problem, bound: number) => {
      const result = await check(problem.source, { bound });
        seen.add(result.verdict);
        if (result.verdict === "refuted" || result.verdict === "found") {
          const { standing } = judged(problem, readInputs(result.inputs));
          expect(standing).toBe(result.verdict === "refuted" ? "violates" : "satisfies");
          return;
        }
        expect(["proved", "bounded", "vacuous"]).toContain(result.verdict);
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
      await fc.assert(fc.asyncProperty(randomProblem, fc.integer({ min: 1, max: 4 }), agrees), {
        seed: SEED,
        numRuns: RUNS,
      });
      expect([...seen].sort()).toEqual(["bounded", "found", "proved", "refuted", "vacuous"]);
    },
    RUNS * 2000,
  );
});
