import { errorAt } from "../../../src/core/failure.ts";
import { showType } from "../../../src/core/show-type.ts";
import type { Span } from "../../../src/core/source.ts";
import { LIST } from "../../../src/core/standard-types.ts";
import type { Term } from "../../../src/core/term.ts";
import { BOOL, BYTES, dataType, INTEGER, STRING, type Type } from "../../../src/core/type.ts";
import { preludeDefinition } from "../library/prelude.ts";
import { COMPARISONS } from "../syntax/precedence.ts";
import { between, type Expression, type ExpressionOf } from "../syntax/tree.ts";
import { compareViews } from "../views/equality.ts";
import { apply, binary, branch, construct, literal, typeApply } from "./build.ts";
import { check } from "./expressions.ts";
import type { Scope } from "./scope.ts";
import { buildAs, unify } from "./solver.ts";

type Chain = ExpressionOf<"chain">;
type Join = (left: Term, right: Term, span: Span, operator: string) => Term;

const CONNECTIVES = new Map<string, Join>([
  ["&&", (left, right, span) => branch(left, right, literal(false, span), span)],
  ["||", (left, right, span) => branch(left, literal(true, span), right, span)],
  ["==>", (left, right, span) => branch(left, right, literal(true, span), span)],
]);

export function checkChain(scope: Scope, chain: Chain, expected: Type): Term {
  const { span, operands } = chain;
  const operator = chain.operators[0].text;
  const all = (type: Type): Term[] => operands.map((operand) => check(scope, operand, type));
  const connective = CONNECTIVES.get(operator);
  if (connective) return buildAs(BOOL, expected, span, () => foldRight(chain, all(BOOL), connective));
  if (COMPARISONS.includes(operator)) return buildAs(BOOL, expected, span, () => comparison(scope, chain));
  if (operator === "::" || operator === "++") return checkListChain(scope, chain, expected);
  return buildAs(INTEGER, expected, span, () =>
    all(INTEGER).reduce((left, right, index) =>
      binary(chain.operators[index - 1].text, left, right, between(operands[0].span, operands[index].span)),
    ),
  );
}

function foldRight({ operands, operators }: Chain, terms: readonly Term[], join: Join): Term {
  const last = operands[operators.length].span;
  return terms.reduceRight((right, left, index) =>
    join(left, right, between(operands[index].span, last), operators[index].text),
  );
}

function checkListChain(scope: Scope, chain: Chain, expected: Type): Term {
  const element = scope.solver.hole();
  const list = dataType(LIST, [element]);
  const join: Join = (left, right, span, operator) => {
    if (operator === "::") return construct(LIST.constructors[1], [element], [left, right], span);
    const append: Term = { kind: "global", definition: preludeDefinition("append"), span };
    return apply(apply(typeApply(append, [element], span), left, span), right, span);
  };
  return buildAs(list, expected, chain.span, () => {
    const typeAt = (index: number): Type => (chain.operators.at(index)?.text === "::" ? element : list);
    const terms = chain.operands.map((operand, index) => check(scope, operand, typeAt(index)));
    return foldRight(chain, terms, join);
  });
}

function comparison(scope: Scope, { span, operands: [a, b], operators: [{ text: operator }] }: Chain): Term {
  const type = operator === "~~" ? STRING : scope.solver.hole();
  // The other side's type says whose constructor is meant.
  const early = startsWithConstructor(a) && !startsWithConstructor(b) ? check(scope, b, type) : undefined;
  const left = check(scope, a, type);
  const right = early ?? check(scope, b, type);
  const not = (term: Term): Term => branch(term, literal(false, span), literal(true, span), span);
  const equality = (): Term =>
    scope.solver.whenSolved(type, () => compareViews(type, left, right) ?? binary("==", left, right, span, [type]));
  if (operator === "==" || operator === "~~") return equality();
  if (operator === "/=") return not(equality());
  return scope.solver.whenKnown(type, () => {
    const prefix = unify(type, INTEGER) ? "" : unify(type, BYTES) ? "bytes" : rejectOrder(type, operator, span);
    if (operator[0] === "<") return binary(prefix + operator, left, right, span);
    // Negating the opposite test, rather than swapping the sides, keeps them in order of evaluation.
    return not(binary(prefix + (operator === ">" ? "<=" : "<"), left, right, span));
  });
}

function startsWithConstructor(expression: Expression): boolean {
  if (expression.kind === "apply") return startsWithConstructor(expression.fn);
  return expression.kind === "record" ? startsWithConstructor(expression.subject) : expression.kind === "constructor";
}

function rejectOrder(type: Type, operator: string, span: Span): never {
  throw errorAt(span, `\`${operator}\` compares integers or byte strings, but these have type \`${showType(type)}\`.`);
}
