/** Bidirectional elaboration: `check` pushes a known type inwards, and `infer` reads one off a head. */

import { LIST } from "../../../src/core/standard-types.ts";
import { literalType, type Term } from "../../../src/core/term.ts";
import { BOOL, dataType, instantiate, reduce, type Type } from "../../../src/core/type.ts";
import { tupleDatatype } from "../library/prelude.ts";
import type { Typed } from "../module.ts";
import type { Expression, ExpressionOf } from "../syntax/tree.ts";
import { elaborateApplication } from "./application.ts";
import { branch, construct, literal, typeLambdas, variableType } from "./build.ts";
import { checkLambda, inferLambda } from "./lambdas.ts";
import { checkLet } from "./let.ts";
import { checkCase, checkIs } from "./matching.ts";
import { checkChain } from "./operators.ts";
import { checkRecord, inferProjection } from "./records.ts";
import { type Scope, withTypeVariable } from "./scope.ts";
import { buildAs, expectType, newTypeVariable } from "./solver.ts";
import { checkType } from "./types.ts";

export function check(scope: Scope, expression: Expression, expected: Type): Term {
  const term = checkForm(scope, expression, reduce(expected));
  if (scope.observed?.has(expression)) scope.observed.set(expression, { term, type: expected });
  return term;
}

function checkForm(scope: Scope, expression: Expression, expected: Type): Term {
  const { span } = expression;
  if (expected.kind === "forall" && !(expression.kind === "lambda" && expression.parameters[0].kind === "type")) {
    const variable = newTypeVariable(expected.variable.name, expected.variable.kind);
    // The signature's name for the variable is usable inside, but never hides one that the user bound.
    const inner = scope.typeVariables.has(variable.name) ? scope : withTypeVariable(scope, variable);
    return typeLambdas([variable], check(inner, expression, instantiate(expected, variableType(variable))), span);
  }
  switch (expression.kind) {
    case "literal":
      expectType(literalType(expression.value), expected, span);
      return literal(expression.value, span);
    case "if": {
      const condition = check(scope, expression.condition, BOOL);
      return branch(condition, check(scope, expression.yes, expected), check(scope, expression.no, expected), span);
    }
    case "lambda":
      return checkLambda(scope, expression, expected);
    case "let":
      return checkLet(scope, expression, expected);
    case "case":
      return checkCase(scope, expression, expected);
    case "is":
      return buildAs(BOOL, expected, span, () => checkIs(scope, expression));
    case "chain":
      return checkChain(scope, expression, expected);
    case "list":
      return checkList(scope, expression, expected);
    case "tuple":
      return checkTuple(scope, expression, expected);
    case "record":
      return checkRecord(scope, expression, expected);
    case "name":
    case "constructor":
    case "bottom":
    case "apply":
    case "annotated":
    case "project":
      return elaborateApplication(scope, expression, expected).term;
  }
}

/** The expression's own type, which may still be polymorphic. */
export function infer(scope: Scope, expression: Expression): Typed {
  switch (expression.kind) {
    case "name":
    case "constructor":
    case "bottom":
    case "apply":
      return elaborateApplication(scope, expression);
    case "lambda":
      return inferLambda(scope, expression);
    case "project":
      return inferProjection(scope, expression);
    case "annotated": {
      const type = checkType(scope, expression.type);
      return { term: check(scope, expression.expression, type), type };
    }
    default:
      return inferInstance(scope, expression);
  }
}

/** The expression at one instance of its type. */
export function inferInstance(scope: Scope, expression: Expression): Typed {
  const type = scope.solver.hole();
  return { term: check(scope, expression, type), type };
}

function checkList(scope: Scope, { items, span }: ExpressionOf<"list">, expected: Type): Term {
  const element = [scope.solver.hole()];
  const [nil, cons] = LIST.constructors;
  return buildAs(dataType(LIST, element), expected, span, () =>
    items
      .map((item) => check(scope, item, element[0]))
      .reduceRight((rest, item) => construct(cons, element, [item, rest], span), construct(nil, element, [], span)),
  );
}

function checkTuple(scope: Scope, { members, span }: ExpressionOf<"tuple">, expected: Type): Term {
  const tuple = tupleDatatype(members.length);
  const types = scope.solver.holesFor(tuple);
  return buildAs(dataType(tuple, types), expected, span, () => {
    const fields = members.map((member, index) => check(scope, member, types[index]));
    return construct(tuple.constructors[0], types, fields, span);
  });
}
