/** A plain call-by-need interpreter, so that the front end is tested apart from the symbolic evaluator. */
import { isDeepStrictEqual } from "node:util";

export class Failure extends Error {}

const floorDivide = (a, b) => {
  if (b === 0n) throw new Failure("division by zero");
  return (a - (((a % b) + b) % b)) / b;
};

const BINARY = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": floorDivide,
  "%": (a, b) => a - b * floorDivide(a, b),
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  "bytes<": (a, b) => Buffer.compare(a, b) < 0,
  "bytes<=": (a, b) => Buffer.compare(a, b) <= 0,
  "==": (a, b) => isDeepStrictEqual(concrete(a), concrete(b)),
};

function thunk(compute) {
  let kept = [];
  return () => {
    if (kept.length === 0) kept = [compute()];
    return kept[0];
  };
}

export function evaluate(term, scope = new Map()) {
  const delayed = (part, lazy = true) => {
    const value = thunk(() => evaluate(part, scope));
    if (!lazy) value();
    return value;
  };
  const inside = (body, binders, values) =>
    evaluate(body, new Map([...scope, ...binders.map((binder, index) => [binder, values[index]])]));
  switch (term.kind) {
    case "variable":
      return scope.get(term.binder)();
    case "global":
      return evaluate(term.definition.body);
    case "literal":
      return term.value;
    case "builtin":
      return (a) => (term.name === "byteLength" ? BigInt(a().length) : (b) => BINARY[term.name](a(), b()));
    case "lambda":
      return (argument) => inside(term.body, [term.binder], [argument]);
    case "apply":
      return evaluate(term.fn, scope)(delayed(term.argument, term.lazy));
    case "typeLambda":
      return evaluate(term.body, scope);
    case "typeApply":
      return evaluate(term.fn, scope);
    case "let":
      return inside(term.body, [term.binder], [delayed(term.value, term.lazy)]);
    case "letrec": {
      const binders = term.bindings.map(({ binder }) => binder);
      const values = term.bindings.map(({ value }) => thunk(() => inside(value, binders, values)));
      return inside(term.body, binders, values);
    }
    case "construct":
      return { variant: term.variant, fields: term.fields.map((field) => delayed(field, term.lazy)) };
    case "match": {
      const { variant, fields } = evaluate(term.scrutinee, scope);
      const arm = term.arms.find(({ tag }) => tag === variant.tag);
      return arm ? inside(arm.body, arm.fields, fields) : evaluate(term.otherwise, scope);
    }
    case "if":
      return evaluate(evaluate(term.condition, scope) ? term.yes : term.no, scope);
    case "fail":
      throw new Failure(term.message);
  }
  throw new Error(`Pir has no ${term.kind}`);
}

export function concrete(value) {
  if (!value.variant) return { kind: "literal", value };
  return { kind: "construct", variant: value.variant, fields: value.fields.map((field) => concrete(field())) };
}
