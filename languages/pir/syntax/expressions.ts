import P from "parsimmon";
import { errorAt } from "../../../src/core/failure.ts";
import type { Span } from "../../../src/core/source.ts";
import type { Literal } from "../../../src/core/term.ts";
import {
  after,
  anyToken,
  block,
  bracketed,
  choose,
  node,
  type Parser,
  type Peek,
  recursive,
  repeat,
  token,
} from "./combinators.ts";
import type { Token } from "./lexer.ts";
import { constructorName, fieldName, parameters, pattern, tightDot } from "./patterns.ts";
import { group, PRECEDENCE } from "./precedence.ts";
import {
  type Argument,
  type Arm,
  between,
  type Expression,
  type LocalBinding,
  type Named,
  type Parameter,
  type TypeSyntax,
  type ValueDeclaration,
  type Word,
} from "./tree.ts";
import { bindersAndDot, type, typeAtom } from "./types.ts";

export const expression: Parser<Expression> = recursive(() => {
  const step = P.seq(anyToken, operand);
  return node([operand, repeat((next) => PRECEDENCE.has(next.kind) && step)], (_, first, steps) => {
    if (steps.length === 0) return first;
    return group(
      [first, ...steps.map(([, operand]) => operand)],
      steps.map(([operator]) => operator),
    );
  });
});

function annotate(expression: Expression, type: TypeSyntax | undefined, span = expression.span): Expression {
  return type ? { kind: "annotated", span, expression, type } : expression;
}

function nameOf(word: Word): Expression {
  return { kind: "name", span: word, name: word.text };
}

const signature = node(
  [anyToken, anyToken, type, after("=", expression)],
  (_, name, _colon, signature, body): ValueDeclaration => ({ kind: "value", name, signature, body }),
);

const equation = node(
  [token("name", "a name"), parameters, token("=", "a parameter or `=`"), expression],
  (span, name, parameters, _, body): ValueDeclaration => {
    return { kind: "value", name, body: parameters.length > 0 ? { kind: "lambda", span, parameters, body } : body };
  },
);

export const valueDeclaration: Parser<ValueDeclaration> = choose("a definition", (next, peek) => {
  if (peek(1).kind === "::") throw errorAt(peek(1), "A signature takes a single colon.");
  return next.kind === "name" && peek(1).kind === ":" ? signature : equation;
});

const destructuring = node(
  [pattern, token("="), expression],
  (_, pattern, _equals, value): LocalBinding => ({ kind: "destructure", pattern, value }),
);

const localBinding = choose<LocalBinding>("a binding", (next, peek) =>
  next.kind === "name" && next.text !== "_" && peek(1).kind !== "::" ? valueDeclaration : destructuring,
);

const letExpression = node(
  [
    anyToken,
    block(localBinding),
    token("in", "`in`", "Each `let` has its own `in`, and its bindings start at the same column."),
    expression,
  ],
  (span, _, bindings, _in, body): Expression => ({ kind: "let", span, bindings, body }),
);

const lambdaArrow = choose("a parameter or `->`", (next) => (["->", "."].includes(next.kind) ? anyToken : undefined));

const lambda = node(
  [anyToken, parameters, after(":", type), lambdaArrow, expression],
  (span, backslash, parameters, type, _, body): Expression => {
    const last = parameters.at(-1);
    if (!last) throw errorAt(backslash, "Expected a parameter after `\\`.");
    if (!type) return { kind: "lambda", span, parameters, body };
    if (last.kind === "type" || parameters.length > 1) {
      throw errorAt(type.span, "Put each annotated parameter in parentheses.", "For example: \\x (y : Integer) -> y.");
    }
    return { kind: "lambda", span, parameters: [{ kind: "annotated", span: last.span, pattern: last, type }], body };
  },
);

const typeLambda = node([bindersAndDot, expression], (span, binders, body): Expression => {
  const parameters = binders.map((binder): Parameter => ({ kind: "type", span: binder.name, binder }));
  return { kind: "lambda", span, parameters, body };
});

const givenType = after("@", typeAtom);

const ifExpression = node(
  [anyToken, givenType, expression, token("then").then(expression), token("else").then(expression)],
  (span, _, type, condition, yes, no) => annotate({ kind: "if", span, condition, yes, no }, type),
);

const arm = P.seqMap(pattern, token("->"), expression, (pattern, _, body): Arm => ({ pattern, body }));

const caseExpression = node(
  [anyToken, givenType, givenType, expression, token("of"), block(arm)],
  (span, _, resultType, scrutineeType, scrutinee, _of, arms) =>
    annotate({ kind: "case", span, scrutinee: annotate(scrutinee, scrutineeType), arms }, resultType),
);

const annotated = node([expression, after(":", type)], (span, inner, type) => annotate(inner, type, span));

const parenthesised = node([bracketed("(", annotated, ")")], (span, members): Expression => {
  return members.length === 1 ? { ...members[0], span } : { kind: "tuple", span, members };
});

/** `(+)` is the function `\x y -> x + y`. */
const section = node([anyToken, anyToken, anyToken], (span, _, operator, _close): Expression => {
  const names = ["x", "y"].map((text) => ({ ...operator, text }));
  const parameters = names.map((name): Parameter => ({ kind: "variable", span: name, name }));
  return { kind: "lambda", span, parameters, body: group(names.map(nameOf), [operator]) };
});

const ATOMS: Readonly<Record<string, Parser<Expression>>> = {
  name: anyToken.map(nameOf),
  Name: constructorName,
  literal: anyToken.map((literal) => ({ kind: "literal", span: literal, value: literal.value as Literal })),
  bottom: anyToken.map((span) => ({ kind: "bottom", span })),
  "(": parenthesised,
  "[": node([bracketed("[", expression, "]")], (span, items): Expression => ({ kind: "list", span, items })),
  "\\": lambda,
  "/\\": typeLambda,
  if: ifExpression,
  case: caseExpression,
  let: letExpression,
};

function pickAtom(next: Token, peek: Peek): Parser<Expression> | undefined {
  return next.kind === "(" && PRECEDENCE.has(peek(1).kind) && peek(2).kind === ")" ? section : ATOMS[next.kind];
}

type Suffix = (subject: Expression) => Expression;

const selector = choose<Word>("a field", (next) => (typeof next.value === "bigint" ? anyToken : fieldName));

const projection = node([anyToken, selector], (end, _, field): Suffix => {
  return (subject) => {
    const span = between(subject.span, end);
    if (subject.kind === "literal" && typeof subject.value === "bigint") {
      throw errorAt(span, "A number has no fraction and no fields.", "Pir has only integers: use a smaller unit.");
    }
    return { kind: "project", span, subject, field };
  };
});

const fieldValue = node(
  [fieldName, after("=", expression)],
  (_, name, value): Named<Expression> => ({ name, value: value ?? nameOf(name) }),
);

const recordBraces = node([bracketed("{", fieldValue, "}")], (end, fields): Suffix => {
  return (subject) => ({ kind: "record", span: between(subject.span, end), subject, fields });
});

const suffixes = repeat((next, peek) => (next.kind === "{" ? recordBraces : tightDot(peek, 0) && projection));

const selection = P.seqMap(choose("an expression", pickAtom), suffixes, (atom, suffixes) =>
  suffixes.reduce((subject, suffix) => suffix(subject), atom),
);

const typeArgument = node([anyToken, typeAtom], (span, _, type): Argument => ({ kind: "type", span, type }));

const application = node(
  [selection, repeat<Argument>((next) => (next.kind === "@" ? typeArgument : next.kind in ATOMS && selection))],
  (span, fn, args): Expression => (args.length === 0 ? fn : { kind: "apply", span, fn, arguments: args }),
);

function negate(span: Span, minus: Word, operand: Expression): Expression {
  if (operand.kind === "literal" && typeof operand.value === "bigint") {
    return { kind: "literal", span, value: -operand.value };
  }
  return { kind: "chain", span, operands: [{ kind: "literal", span: minus, value: 0n }, operand], operators: [minus] };
}

const negation = node([anyToken, application], negate);

const operand = choose("an expression", (next) => (next.kind === "-" ? negation : application));
