import { errorAt } from "../../../src/core/failure.ts";
import type { Literal } from "../../../src/core/term.ts";
import {
  after,
  anyToken,
  bracketed,
  choose,
  node,
  nothing,
  type Parser,
  type Peek,
  recursive,
  repeat,
  separated,
  token,
} from "./combinators.ts";
import type { Token } from "./lexer.ts";
import type { ConstructorName, Named, Parameter, Pattern, Word } from "./tree.ts";
import { type } from "./types.ts";

/** Whether a dot comes next with no space on either side, as in `tx.mint` but not in `\x . x`. */
export function tightDot(peek: Peek, offset: number): boolean {
  const dot = peek(offset);
  return dot.kind === "." && peek(offset + 1).start === dot.end && /\S/.test(dot.source.text[dot.start - 1]);
}

const plainConstructor = anyToken.map((name): ConstructorName => ({ kind: "constructor", span: name, name }));
const qualifiedConstructor = node(
  [anyToken, anyToken, anyToken],
  (span, owner, _, name): ConstructorName => ({ kind: "constructor", span, name, owner }),
);

export const constructorName: Parser<ConstructorName> = choose("a constructor", (_, peek) =>
  tightDot(peek, 1) && peek(2).kind === "Name" ? qualifiedConstructor : plainConstructor,
);

/** Any word may name a field, keywords included, since nothing else can stand there. */
export const fieldName: Parser<Word> = choose("a field name", (next) =>
  next.kind === "name" || (next.kind === next.text && /^[a-z]/.test(next.text)) ? anyToken : undefined,
);

function variable(name: Word): Pattern {
  return name.text === "_" ? { kind: "wildcard", span: name } : { kind: "variable", span: name, name };
}

export const pattern: Parser<Pattern> = recursive(() =>
  node([separated(operand, "::")], (span, parts): Pattern => {
    return parts.length === 1 ? parts[0] : { kind: "list", span, items: parts.slice(0, -1), rest: parts.at(-1) };
  }),
);

const annotated = node(
  [pattern, after(":", type)],
  (span, pattern, type): Pattern => (type ? { kind: "annotated", span, pattern, type } : pattern),
);

const namedField = node(
  [fieldName, after("=", pattern)],
  (_, name, value): Named<Pattern> => ({ name, value: value ?? variable(name) }),
);
const dots = anyToken.then(nothing);

/** Items in brackets, where a last `..` stands for any others and is given as `undefined`. */
function openEnded<T>(open: string, item: Parser<T>, close: string): Parser<(T | undefined)[]> {
  const itemOrDots = choose<T | undefined>("a pattern", (next, peek) =>
    next.kind === ".." && peek(1).kind === close ? dots : item,
  );
  return bracketed(open, itemOrDots, close);
}

const recordFields = openEnded("{", namedField, "}");

function constructorPattern(positional: Parser<Pattern[] | undefined>): Parser<Pattern> {
  const fields = choose<{ named?: Named<Pattern>[]; positional?: Pattern[] }>("a pattern", (next) =>
    next.kind === "{" ? byName : byPosition,
  );
  const byName = recordFields.map((named) => ({ named: named.filter((field) => field !== undefined) }));
  const byPosition = positional.map((positional) => ({ positional }));
  return node([constructorName, fields], (span, head, { named, positional = [] }): Pattern => {
    return named
      ? { kind: "record", span, head, fields: named }
      : { kind: "construct", span, head, fields: positional };
  });
}

const ATOMS: Readonly<Record<string, Parser<Pattern>>> = {
  name: anyToken.map(variable),
  Name: constructorPattern(nothing),
  literal: anyToken.map((literal) => ({ kind: "literal", span: literal, value: literal.value as Literal })),
  "(": node(
    [bracketed("(", annotated, ")")],
    (span, members): Pattern => (members.length === 1 ? members[0] : { kind: "tuple", span, members }),
  ),
  "[": node([openEnded("[", pattern, "]")], (span, written): Pattern => {
    const items = written.filter((item) => item !== undefined);
    return { kind: "list", span, items, rest: items.length < written.length ? { kind: "wildcard", span } : undefined };
  }),
};

const OPERANDS: Readonly<Record<string, Parser<Pattern>>> = {
  ...ATOMS,
  Name: constructorPattern(repeat((next) => ATOMS[next.kind])),
  "-": node([anyToken, token("literal", "a number")], (span, _, { value }): Pattern => {
    if (typeof value !== "bigint") throw errorAt(span, "Only a number can be negative.");
    return { kind: "literal", span, value: -value };
  }),
};

const operand = choose("a pattern", (next) => OPERANDS[next.kind]);

const typeParameter = node(
  [anyToken, token("name", "a type variable")],
  (span, _, name): Parameter => ({ kind: "type", span, binder: { name } }),
);

export const parameters: Parser<Parameter[]> = repeat<Parameter>((next: Token) =>
  next.kind === "@" ? typeParameter : ATOMS[next.kind],
);
