import { encodeUtf8 } from "../../languages/plutus/bytes.ts";
import { groundTerm, solverSort } from "../../languages/plutus/evaluation/terms.ts";
import { Refiner } from "../../src/smt/refine.ts";
import { solve } from "../../src/smt/solver.ts";
import { anyCut } from "../../src/symeval/cuts.ts";
import { boxed, evaluateUplc, FAILS, forcedBuiltin, signatureOf, symbolicRun, unboxed } from "./calls.ts";

/** Deep enough for every list in `operands.ts`. */
const LIMIT = 4;

/** Compiled code can only get a string that is not a constant from its UTF-8. */
const asSolved = (type) => (type.kind === "string" ? { kind: "bytes" } : type);

/** A builtin applied to variables, as a compiled script would apply it. */
export function symbolicCall(name, semantics) {
  const run = symbolicRun(LIMIT);
  const { pool } = run;
  const { parameters, result } = signatureOf(name);
  const variables = parameters.map((type) => pool.variable(solverSort(asSolved(type))));
  const call = (builtin, ...args) => evaluateUplc(run, forcedBuiltin(builtin), semantics, args);
  const { value, ok, cuts } = run.path.isolate(pool.true, () => {
    const operands = parameters.map((type, index) =>
      type.kind === "string" ? call("decodeUtf8", variables[index]) : boxed(type, variables[index]),
    );
    const outcome = call(name, ...operands);
    return unboxed(run, asSolved(result), result.kind === "string" ? call("encodeUtf8", outcome) : outcome);
  });
  const ground = (type, constant) =>
    groundTerm(pool, asSolved(type), type.kind === "string" ? encodeUtf8(constant) : constant);
  return {
    pool,
    ok,
    value,
    isCut: anyCut(pool, cuts),
    bindings: (args) => variables.map((variable, index) => [variable, ground(parameters[index], args[index])]),
    gives: (constant) =>
      constant === FAILS ? pool.not(ok) : pool.and(ok, pool.equal(value, ground(result, constant))),
  };
}

export function solveRefined(solver, pool, goal) {
  const ask = (refined, assumptions) => solve(solver, { pool, goal: refined, assumptions, milliseconds: 20_000 });
  return new Refiner(pool).solve(ask, goal);
}

/** `unconfirmed` is a model that the real operations contradict. */
export async function verdictOn(solver, pool, goal) {
  const answer = await solveRefined(solver, pool, goal);
  return answer.kind === "sat" && !answer.model.holds(goal) ? "unconfirmed" : answer.kind;
}
