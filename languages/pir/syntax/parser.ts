import P from "parsimmon";
import { errorAt } from "../../../src/core/failure.ts";
import type { Source } from "../../../src/core/source.ts";
import { didYouMean, listNames } from "../../../src/core/suggest.ts";
import {
  after,
  anyToken,
  bracketed,
  choose,
  node,
  type Parser,
  parseTokens,
  repeat,
  separated,
  token,
} from "./combinators.ts";
import { expression, valueDeclaration } from "./expressions.ts";
import { splitDeclarations } from "./layout.ts";
import { type Token, tokenize } from "./lexer.ts";
import { fieldName } from "./patterns.ts";
import type {
  ClauseSyntax,
  ConstructorDeclaration,
  Declaration,
  EntrySyntax,
  Expression,
  ParameterName,
  PropertyDeclaration,
  TypeSyntax,
  Word,
} from "./tree.ts";
import { type, typeAtom, typeAtoms, typeBinders } from "./types.ts";

const PROPERTY_WORDS = ["necessity", "sufficiency", "witness"];
const CLAUSE_WORDS = ["result", "when", "requires", "assume", "ensures"];
/** The further clauses of a property on a compiled script, which say what runs. */
export const SETTING_WORDS = ["purpose", "param", "with", "parameters", "plutus"];

export function parseDeclarations(source: Source, from?: number, to?: number): Declaration[] {
  return splitDeclarations(tokenize(source, from, to)).map((tokens) =>
    isProperty(tokens) ? parseProperty(source, tokens) : parseTokens(declaration, source, tokens),
  );
}

export function parseExpression(source: Source): Expression {
  return parseTokens(expression, source, tokenize(source));
}

export function parseEntry(source: Source): EntrySyntax {
  // Nothing but a name can come first, so a keyword there is one too.
  const tokens = tokenize(source).map((token, index) =>
    index === 0 && /^\w/.test(token.text) ? { ...token, kind: "name" } : token,
  );
  return parseTokens(entry, source, tokens);
}

type Fields = ConstructorDeclaration["fields"];

/** The fields in `Cons : a -> List a -> List a`. The result is taken to be the datatype, whatever it says. */
function fieldsOfSignature(signature: TypeSyntax): Fields {
  if (signature.kind === "forall") {
    const help = "Make the variable a parameter of the datatype, or put a polymorphic field in parentheses.";
    throw errorAt(signature.span, "A constructor cannot bind type variables of its own.", help);
  }
  return signature.kind === "function" ? [{ value: signature.from }, ...fieldsOfSignature(signature.to)] : [];
}

const recordField = P.seqMap(fieldName, token(":"), type, (name, _, value) => ({ name, value }));
const FIELD_FORMS: Readonly<Record<string, Parser<Fields>>> = {
  ":": anyToken.then(type).map(fieldsOfSignature),
  "{": bracketed("{", recordField, "}"),
};
const positionalFields = typeAtoms.map((types): Fields => types.map((value) => ({ value })));

const constructorDeclaration = P.seqMap(
  token("Name", "a constructor, which starts with a capital letter"),
  choose("fields", (next) => FIELD_FORMS[next.kind] ?? positionalFields),
  (name, fields): ConstructorDeclaration => ({ name, fields }),
);

const typeName = token("Name", "a type's name, which starts with a capital letter");
const destructorName = choose("a name", (next) => (next.kind.toLowerCase() === "name" ? anyToken : undefined));

const dataDeclaration = P.seqMap(
  anyToken.then(typeName),
  typeBinders,
  after("=", separated(constructorDeclaration, "|")),
  after("destructor", destructorName),
  (name, parameters, constructors = [], destructor): Declaration => {
    return { kind: "data", name, parameters, constructors, destructor };
  },
);

const aliasDeclaration = node(
  [anyToken, typeName, typeBinders, token("="), type],
  (span, _, name, binders, _equals, body): Declaration => {
    return { kind: "alias", name, body: binders.length > 0 ? { kind: "lambda", span, binders, body } : body };
  },
);

const importDeclaration = P.seqMap(anyToken, anyToken, (word, target): Declaration => {
  if (typeof target.value !== "string") return { kind: "library", target: target.text, span: target };
  return { kind: word.text === "use" ? "use" : "import", target: target.value, span: target };
});

const nonRecursive = anyToken.then(valueDeclaration);

const declaration = choose<Declaration>("a declaration", (next, peek) => {
  if (next.kind === "data") return dataDeclaration;
  if (next.kind === "nonrec") return nonRecursive;
  if (next.kind !== "name") return undefined;
  const beforeName = peek(1).kind === "Name";
  const beforePath = typeof peek(1).value === "string";
  if (next.text === "type" && beforeName) return aliasDeclaration;
  if (next.text === "import" && (beforeName || beforePath)) return importDeclaration;
  return next.text === "use" && beforePath ? importDeclaration : valueDeclaration;
});

/** A definition reaches its `=` or `:` before any `of`; that is what lets it be called `witness`. */
function isProperty(tokens: readonly Token[]): boolean {
  const [first] = tokens;
  const mark = tokens.find(({ kind }) => kind === "=" || kind === ":" || kind === "of");
  if (mark && mark.kind !== "of") return false;
  if (PROPERTY_WORDS.includes(first.text)) return true;
  if (CLAUSE_WORDS.includes(first.text)) {
    throw errorAt(first, "This clause belongs to no property.", "Indent it under its property's first line.");
  }
  if (mark !== tokens[2] || !mark) return false;
  const help =
    didYouMean(first.text, PROPERTY_WORDS) ?? "A property starts with `necessity`, `sufficiency` or `witness`.";
  throw errorAt(first, `\`${first.text}\` is not a kind of property.`, help);
}

const typeArgument = anyToken.then(typeAtom);

const isTitle = (word?: Token): boolean => typeof word?.value === "string";
const title = anyToken.map((word): Word => ({ ...word, text: String(word.value) }));
const entryName = choose<Word>("the name of an entry point", (next) => {
  if (isTitle(next)) return title;
  return next.kind === "name" ? anyToken : undefined;
});

const entry = P.seqMap(
  entryName,
  repeat((next) => next.kind === "@" && typeArgument),
  (name, typeArguments): EntrySyntax => ({ name, typeArguments }),
);

const header = P.seqMap(
  anyToken,
  token("name", "the property's name"),
  token("of", "`of` and an entry point").then(entry),
  repeat((next) => next.kind === "name" && anyToken),
  (keyword, name, entry, parameters) => ({ keyword, name, entry, parameters }),
);

const ownParameter = choose("a parameter's name or position", (next) => (/^\w/.test(next.text) ? anyToken : undefined));
const parameterName = choose<ParameterName>("a parameter's name or position", (next) =>
  isTitle(next)
    ? P.seqMap(title, token("."), ownParameter, (title, _, name) => ({ title, name }))
    : ownParameter.map((name) => ({ name })),
);

const plainClause = P.seqMap(anyToken, expression, (word, body): ClauseSyntax => ({ word, body }));
const paramClause = P.seqMap(
  anyToken,
  parameterName,
  token("=").then(expression),
  (word, parameter, body): ClauseSyntax => ({ word, parameter, body }),
);
const clause = choose("a clause", (next) => (next.text === "param" ? paramClause : plainClause));

function parseProperty(source: Source, tokens: readonly Token[]): PropertyDeclaration {
  const starts = clauseStarts(tokens);
  const head = parseTokens(header, source, tokens.slice(0, starts[0]));
  const clauses = starts.map((start, index) => parseTokens(clause, source, tokens.slice(start, starts[index + 1])));
  return { kind: "property", ...head, clauses };
}

/** A clause word opens a clause where it starts a line no further right than the clause before. */
function clauseStarts(tokens: readonly Token[]): number[] {
  const starts: number[] = [];
  const afterEntry = tokens.findIndex((token) => token.kind === "of") + 2;
  const entry = tokens.at(afterEntry - 1);
  const words = isTitle(entry) || entry?.text === "script" ? [...CLAUSE_WORDS, ...SETTING_WORDS] : CLAUSE_WORDS;
  let margin = Number.POSITIVE_INFINITY;
  tokens.forEach((token, index) => {
    if (index < afterEntry || token.kind !== "name") return;
    const opensLine = token.startsLine && token.column <= margin;
    if (!words.includes(token.text)) {
      if (opensLine) rejectMisspeltClause(token, words, starts.length === 0);
    } else if (opensLine || (starts.length === 0 && !onlyNamesFollow(tokens, index))) {
      starts.push(index);
      margin = token.column;
    }
  });
  return starts;
}

function rejectMisspeltClause(word: Token, words: readonly string[], first: boolean): void {
  const suggestion = didYouMean(word.text, words);
  if (!suggestion && !first) return;
  const help = suggestion ?? `A clause starts with ${listNames(words.slice(0, -1))} or \`${words.at(-1)}\`.`;
  throw errorAt(word, `\`${word.text}\` does not start a clause.`, help);
}

/** On the first line, a clause word among nothing but names is one more parameter. */
function onlyNamesFollow(tokens: readonly Token[], index: number): boolean {
  return tokens.slice(index + 1).find((token) => token.startsLine || token.kind !== "name")?.startsLine ?? true;
}
