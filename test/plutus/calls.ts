import { builtinNamed } from "../../languages/plutus/builtins/table.ts";
import { PAIR } from "../../languages/plutus/datatypes.ts";
import { plutusBuiltins } from "../../languages/plutus/evaluation/builtin-table.ts";
import { lowerUplc } from "../../languages/plutus/evaluation/lower.ts";
import { constantOf, solverSort } from "../../languages/plutus/evaluation/terms.ts";
import { untypedConstant } from "../../languages/plutus/evaluation/untyped.ts";
import { semanticsOf } from "../../languages/plutus/versions.ts";
import { concreteEvaluator } from "../../src/analysis/replay.ts";
import { Eraser } from "../../src/symeval/erase.ts";
import { Evaluator } from "../../src/symeval/evaluator.ts";
import { Limits } from "../../src/symeval/limits.ts";
import { Meter } from "../../src/symeval/meter.ts";
import { toFormula } from "../../src/symeval/to-formula.ts";
import { Constructed } from "../../src/symeval/value.ts";

export const FAILS = Symbol("fails");

/** The semantics variants, by the letters that Plutus gives them. */
export const VARIANTS = {
  B: semanticsOf("V2", 10),
  C: semanticsOf("V3", 10),
  D: semanticsOf("V2", 11),
  E: semanticsOf("V3", 11),
};

export const concreteRun = () => concreteEvaluator(new Meter(Number.POSITIVE_INFINITY));

export const symbolicRun = (limit, mode = "abort") =>
  new Evaluator({ limits: new Limits(limit), mode, meter: new Meter(Number.POSITIVE_INFINITY) });

/** Evaluates a closed term, and applies it to these values. */
export function evaluateUplc(run, term, semantics, args = []) {
  const code = new Eraser(plutusBuiltins()).open("test", [], lowerUplc(term, semantics, "test"));
  const value = run.enter(code, [], [], undefined, undefined);
  return args.length > 0 ? run.apply(value, args) : value;
}

export const applied = (fn, args) => args.reduce((head, argument) => ({ kind: "apply", fn: head, argument }), fn);

export function forcedBuiltin(name) {
  let term = { kind: "builtin", name };
  for (let forces = builtinNamed(name).forces; forces > 0; forces--) term = { kind: "force", body: term };
  return term;
}

/** A builtin's types, with `Data` for its first type variable and `Integer` for its second. */
export function signatureOf(name) {
  const instantiate = (type) => {
    if (type.kind === "variable") return { kind: type.index === 0 ? "data" : "integer" };
    if (type.kind === "pair") return { ...type, first: instantiate(type.first), second: instantiate(type.second) };
    return type.element ? { ...type, element: instantiate(type.element) } : type;
  };
  const { parameters, result } = builtinNamed(name);
  return { parameters: parameters.map(instantiate), result: instantiate(result) };
}

/** A solver's term as untyped code holds it. */
export function boxed(type, formula) {
  return type.element ? new Constructed(untypedConstant(type, []).variant, [formula]) : formula;
}

/** The inverse of `boxed`. It fails where the value has another type. */
export function unboxed(run, type, value) {
  const sort = solverSort(type);
  if (type.kind !== "pair")
    return toFormula(run, type.element ? run.fieldsOf(value, untypedConstant(type, []).variant)[0] : value, sort);
  const [first, second] = run.fieldsOf(value, PAIR.constructors[0]);
  return run.pool.construct(sort.constructors[0], [unboxed(run, type.first, first), unboxed(run, type.second, second)]);
}

/** A builtin's result on constants, as a compiled script gets it. */
export function callUnder(semantics, name, ...args) {
  const { parameters, result } = signatureOf(name);
  const operands = args.map((value, index) => ({ kind: "constant", type: parameters[index], value }));
  const run = concreteRun();
  const { value } = run.path.isolate(run.pool.true, () =>
    evaluateUplc(run, applied(forcedBuiltin(name), operands), semantics),
  );
  return value ? constantOf(result, unboxed(run, result, value)) : FAILS;
}
