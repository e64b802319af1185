import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { evaluateIndependently } from "../../languages/cardano/ledger/evaluate.ts";
import { dataOf, groundTerm, solverSort } from "../../languages/plutus/evaluation/terms.ts";
import { codeOf } from "../../languages/plutus/files/code.ts";
import { Model } from "../../src/smt/model.ts";
import { anyCut } from "../../src/symeval/cuts.ts";
import { useSolver } from "../support/checker.ts";
import { SOLVERS } from "../support/solvers.ts";
import { applied, concreteRun, evaluateUplc, symbolicRun, VARIANTS } from "./calls.ts";
import { anyScript } from "./random-terms.ts";
import { uplc } from "./support.ts";
import { solveRefined } from "./symbolic-call.ts";

const DATA = { kind: "data" };
const data = (...texts) => texts.map((text) => uplc(`(con data (${text}))`).term.value);
const SOME_INPUTS = data("I 1", "B #01", "List []", "List [I 0, I 1]", "Map [(I 0, B #)]", "Constr 0 [I 0]").flatMap(
  (d) => data("I 1", "B #01").flatMap((e) => data("I -1", "I 0", "I 1").map((n) => [d, e, n])),
);

function acceptsIndependently(program, inputs) {
  const { outcome, reason } = evaluateIndependently({ version: "V3", code: codeOf(program), arguments: inputs }, 11);
  expect({ outcome, reason }).toEqual({ outcome: expect.stringMatching(/^(accepted|failed)$/) });
  return outcome === "accepted";
}

function acceptsConcretely({ term }, inputs) {
  const run = concreteRun();
  const constants = inputs.map((value) => ({ kind: "constant", type: DATA, value }));
  const { ok } = run.path.isolate(run.pool.true, () => evaluateUplc(run, applied(term, constants), VARIANTS.E));
  return ok === run.pool.true;
}

/** When a script accepts and rejects within the limit. */
function analyse({ term }, limit, mode) {
  const run = symbolicRun(limit, mode);
  const { pool } = run;
  const variables = SOME_INPUTS[0].map(() => pool.variable(solverSort(DATA)));
  const { ok, cuts } = run.path.isolate(pool.true, () => evaluateUplc(run, term, VARIANTS.E, variables));
  const bindings = (inputs) => variables.map((variable, index) => [variable, groundTerm(pool, DATA, inputs[index])]);
  return { pool, variables, bindings, accepts: ok, rejects: pool.and(pool.not(ok), pool.not(anyCut(pool, cuts))) };
}

test("on given inputs, the formula and a concrete run agree with the independent evaluator", () => {
  const seen = { true: 0, false: 0 };
  const property = fc.property(anyScript, (script) => {
    const program = uplc(script);
    const { pool, bindings, accepts, rejects } = analyse(program, 4, "abort");
    for (const inputs of SOME_INPUTS) {
      const model = new Model(pool, bindings(inputs));
      const expected = acceptsIndependently(program, inputs);
      const verdicts = [acceptsConcretely(program, inputs), model.holds(accepts), !model.holds(rejects)];
      expect({ inputs, verdicts }).toEqual({ inputs, verdicts: [expected, expected, expected] });
      seen[expected]++;
    }
  });
  fc.assert(property, { seed: 19, numRuns: 200 });
  expect(Math.min(seen.true, seen.false)).toBeGreaterThan(500);
});

describe.each(SOLVERS)("with %s", (choice) => {
  const solver = useSolver(choice);

  test("the independent evaluator agrees with each model, and contradicts no proof", async () => {
    const seen = { sat: 0, unsat: 0, open: 0 };
    const property = fc.asyncProperty(anyScript, fc.boolean(), async (script, wanted) => {
      const program = uplc(script);
      const { pool, variables, accepts, rejects } = analyse(program, 4, "abort");
      const isInteger = pool.test(solverSort(DATA).constructors[3], variables[2]);
      const goal = pool.and(isInteger, wanted ? accepts : rejects);
      const { kind, model } = await solveRefined(solver(), pool, goal);
      if (kind === "unsat") {
        expect(SOME_INPUTS.filter((inputs) => acceptsIndependently(program, inputs) === wanted)).toEqual([]);
        seen.unsat++;
      } else if (model?.holds(goal)) {
        const inputs = variables.map((variable) => dataOf(model.evaluate(variable)));
        const verdicts = [acceptsConcretely(program, inputs), acceptsIndependently(program, inputs)];
        expect({ inputs, verdicts }).toEqual({ inputs, verdicts: [wanted, wanted] });
        seen.sat++;
      } else seen.open++;
    });
    await fc.assert(property, { seed: 23, numRuns: 200 });
    expect(Math.min(seen.sat, seen.unsat)).toBeGreaterThan(30);
    expect(seen.open).toBeLessThan(4);
  });

  test("going on past a cut leaves every real outcome possible", async () => {
    const recursive = anyScript.filter((script) => script.includes("[f f]") || script.includes("dropList"));
    const property = fc.asyncProperty(recursive, async (script) => {
      const program = uplc(script);
      const { pool, bindings, accepts } = analyse(program, 0, "havoc");
      for (const inputs of SOME_INPUTS.filter(([d]) => d.items?.length > 1)) {
        const given = pool.all(bindings(inputs).map(([variable, constant]) => pool.equal(variable, constant)));
        const real = acceptsIndependently(program, inputs) ? accepts : pool.not(accepts);
        expect((await solveRefined(solver(), pool, pool.and(given, real))).kind).toBe("sat");
      }
    });
    await fc.assert(property, { seed: 29, numRuns: 30 });
  });
});
