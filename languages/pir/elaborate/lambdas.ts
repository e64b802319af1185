import { errorAt } from "../../../src/core/failure.ts";
import { sameKind, showKind } from "../../../src/core/kinds.ts";
import { showType } from "../../../src/core/show-type.ts";
import type { Binder, Term } from "../../../src/core/term.ts";
import { functionType, instantiate, reduce, STAR, type Type } from "../../../src/core/type.ts";
import type { Typed } from "../module.ts";
import type { Expression, ExpressionOf, Pattern } from "../syntax/tree.ts";
import { instantiateFully } from "./application.ts";
import { forall, lambdas, typeLambdas, variable, variableType } from "./build.ts";
import { check, infer } from "./expressions.ts";
import { destructure } from "./matching.ts";
import { checkPattern } from "./patterns.ts";
import { type Scope, withBinders, withTypeVariable } from "./scope.ts";
import { expectType, newTypeVariable, unify } from "./solver.ts";

type Lambda = ExpressionOf<"lambda">;

function afterFirstParameter(lambda: Lambda): Expression {
  return lambda.parameters.length === 1 ? lambda.body : { ...lambda, parameters: lambda.parameters.slice(1) };
}

export function checkLambda(scope: Scope, lambda: Lambda, expected: Type): Term {
  const [parameter] = lambda.parameters;
  const rest = afterFirstParameter(lambda);
  if (parameter.kind !== "type") {
    const { from, to } = asFunction(scope, expected) ?? rejectParameter(parameter, expected);
    return abstract(scope, lambda, parameter, from, (inner) => ({ term: check(inner, rest, to), type: to })).term;
  }
  if (expected.kind !== "forall") {
    const inferred = inferLambda(scope, lambda);
    const { term, type } = expected.kind === "hole" ? inferred : instantiateFully(scope, inferred);
    expectType(type, expected, lambda.span);
    return term;
  }
  const { name, kind = expected.variable.kind } = parameter.binder;
  if (!sameKind(kind, expected.variable.kind)) {
    throw errorAt(name, `Expected a type variable of kind \`${showKind(expected.variable.kind)}\`.`);
  }
  const bound = newTypeVariable(name.text, kind);
  const body = check(withTypeVariable(scope, bound), rest, instantiate(expected, variableType(bound)));
  return typeLambdas([bound], body, lambda.span);
}

export function inferLambda(scope: Scope, lambda: Lambda): Typed {
  const [parameter] = lambda.parameters;
  const rest = afterFirstParameter(lambda);
  if (parameter.kind !== "type") {
    return abstract(scope, lambda, parameter, scope.solver.hole(), (inner) => infer(inner, rest));
  }
  const bound = newTypeVariable(parameter.binder.name.text, parameter.binder.kind ?? STAR);
  // A hole that came to stand for the variable later would be missed by the instances taken before.
  const body = scope.solver.settled(() => infer(withTypeVariable(scope, bound), rest));
  return { term: typeLambdas([bound], body.term, lambda.span), type: forall([bound], body.type) };
}

/** Sees the type as a function's, making it one if it is still unknown. */
export function asFunction({ solver }: Scope, written: Type): { readonly from: Type; readonly to: Type } | undefined {
  const type = reduce(written);
  if (type.kind === "function") return type;
  const shape = { kind: "function", from: solver.hole(), to: solver.hole() } as const;
  return unify(shape, type) ? shape : undefined;
}

function rejectParameter(parameter: Pattern, expected: Type): never {
  const message = `This parameter makes a function, but \`${showType(expected)}\` is expected here.`;
  throw errorAt(parameter.span, message, "Are there more parameters than the type has arrows?");
}

function abstract(
  scope: Scope,
  { span }: Lambda,
  parameter: Pattern,
  from: Type,
  body: (inner: Scope) => Typed,
): Typed {
  const { shape, binders } = checkPattern(scope, parameter, from);
  const { term, type } = body(withBinders(scope, binders));
  const binder: Binder = (shape.kind === "any" && shape.binder) || { name: "_", type: from };
  const subject = { term: variable(binder), type: from };
  const matched = shape.kind === "any" ? term : destructure(subject, shape, { term, type }, parameter.span);
  return { term: lambdas([binder], matched, span), type: functionType([from], type) };
}
