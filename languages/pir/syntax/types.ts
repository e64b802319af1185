import { errorAt } from "../../../src/core/failure.ts";
import { type Kind, STAR } from "../../../src/core/type.ts";
import { after, anyToken, bracketed, choose, node, type Parser, recursive, repeat, token } from "./combinators.ts";
import type { Token } from "./lexer.ts";
import { between, type TypeBinder, type TypeSyntax } from "./tree.ts";

const kind: Parser<Kind> = recursive(() => {
  const star = anyToken.result(STAR);
  const grouped = kind.wrap(anyToken, token(")"));
  const atom = choose("a kind, such as `Type`", (next) => {
    if (next.kind === "(") return grouped;
    return next.text === "Type" || next.text === "*" ? star : undefined;
  });
  return node([atom, after("->", kind)], (_, from, to): Kind => (to ? { kind: "arrow", from, to } : from));
});

const bareBinder = node(
  [token("name", "a type variable"), after(":", kind)],
  (_, name, kind): TypeBinder => ({ name, kind }),
);
const groupedBinder = bareBinder.wrap(anyToken, token(")"));

export const typeBinders: Parser<TypeBinder[]> = repeat((next) =>
  next.kind === "(" ? groupedBinder : next.kind === "name" && bareBinder,
);

/** The binders between `forall`, `\` or `/\` and the dot. */
export const bindersAndDot: Parser<TypeBinder[]> = node(
  [anyToken, typeBinders, token(".")],
  (span, _, binders, _dot): TypeBinder[] => {
    if (binders.length === 0) throw errorAt(span, "Expected a type variable before the dot.");
    return binders;
  },
);

export const type: Parser<TypeSyntax> = recursive(() =>
  node([operand, typeAtoms, after("->", type)], (span, head, typeArguments, to): TypeSyntax => {
    const from = typeArguments.reduce(
      (fn, argument) => ({ kind: "apply", span: between(fn.span, argument.span), fn, argument }),
      head,
    );
    return to ? { kind: "function", span, from, to } : from;
  }),
);

function binding(kind: "forall" | "lambda"): Parser<TypeSyntax> {
  return node([bindersAndDot, type], (span, binders, body): TypeSyntax => ({ kind, span, binders, body }));
}

const ATOMS: Readonly<Record<string, Parser<TypeSyntax>>> = {
  name: anyToken.map((word) => ({ kind: "variable", span: word, name: word.text })),
  Name: anyToken.map((word) => ({ kind: "named", span: word, name: word.text })),
  "(": node(
    [bracketed("(", type, ")")],
    (span, members): TypeSyntax => (members.length === 1 ? { ...members[0], span } : { kind: "tuple", span, members }),
  ),
  "[": node([anyToken, type, token("]")], (span, _, element, _close): TypeSyntax => ({ kind: "list", span, element })),
};

const OPERANDS: Readonly<Record<string, Parser<TypeSyntax>>> = {
  ...ATOMS,
  forall: binding("forall"),
  "\\": binding("lambda"),
};

const pickOperand = (next: Token): Parser<TypeSyntax> | undefined => OPERANDS[next.kind];
const operand = choose("a type", pickOperand);

export const typeAtom: Parser<TypeSyntax> = choose("a type", (next) => ATOMS[next.kind]);
export const typeAtoms: Parser<TypeSyntax[]> = repeat(pickOperand);
