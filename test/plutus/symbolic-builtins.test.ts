import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { BUILTINS } from "../../languages/plutus/builtins/table.ts";
import { Op } from "../../src/smt/formula.ts";
import { Model } from "../../src/smt/model.ts";
import { Script } from "../../src/smt/smtlib.ts";
import { useSolver } from "../support/checker.ts";
import { SOLVERS } from "../support/solvers.ts";
import { callUnder, VARIANTS } from "./calls.ts";
import { operandsOf } from "./operands.ts";
import { symbolicCall, verdictOn } from "./symbolic-call.ts";

const NAMES = [...BUILTINS.keys()];

/** Curve arithmetic takes milliseconds. */
const isCostly = (name) => /^(bls|verify)/.test(name);

/** All that the solver may be told of an application, at the sizes that it has in a model. */
function lemmasAbout(pool, application, model) {
  const { head: operation, operands } = application;
  const sizes = operation.exact?.sizes(pool, operands, application).map((size) => model.evaluate(size).value);
  const isSmall = sizes?.every((size) => size > -300n && size < 300n);
  return {
    length: operation.length && pool.equal(operation.length(pool, operands), pool.length(model.evaluate(application))),
    invariant: operation.invariant?.(pool, application),
    exact: isSmall ? operation.exact.at(pool, operands, application, sizes) : undefined,
  };
}

test.each(NAMES)("%s: its formula and its lemmas are true of the real function, also where it fails", (name) => {
  for (const semantics of [VARIANTS.B, VARIANTS.E]) {
    const { pool, ok, value, isCut, bindings, gives } = symbolicCall(name, semantics);
    const applications = new Script(pool, [ok, value]).nodes.filter(({ op }) => op === Op.Apply);
    const property = fc.property(operandsOf(name), (args) => {
      const model = new Model(pool, bindings(args));
      expect(model.holds(isCut)).toBe(false);
      expect(model.holds(gives(callUnder(semantics, name, ...args)))).toBe(true);
      const lemmas = applications.flatMap((application) => Object.entries(lemmasAbout(pool, application, model)));
      expect(lemmas.filter(([, lemma]) => lemma && !model.holds(lemma)).map(([kind]) => kind)).toEqual([]);
    });
    fc.assert(property, { seed: 3, numRuns: isCostly(name) ? 3 : 100 });
  }
});

describe.each(SOLVERS)("with %s", (choice) => {
  const solver = useSolver(choice);

  test.each(NAMES)("%s can give its real result, and no other", async (name) => {
    const { pool, bindings, gives } = symbolicCall(name, VARIANTS.E);
    const property = fc.asyncProperty(operandsOf(name), async (args) => {
      const given = pool.all(bindings(args).map(([variable, constant]) => pool.equal(variable, constant)));
      const real = gives(callUnder(VARIANTS.E, name, ...args));
      expect(await verdictOn(solver(), pool, pool.and(given, real))).toBe("sat");
      expect(await verdictOn(solver(), pool, pool.and(given, pool.not(real)))).toBe("unsat");
    });
    await fc.assert(property, { seed: 5, numRuns: isCostly(name) ? 1 : 4, endOnFailure: true });
  });
});
