import type { SimpleKind } from "../syntax/constant.ts";
import type { Cursor } from "../syntax/cursor.ts";
import { parseConstrTag, parseVersion } from "../syntax/text.ts";
import { parseConstant } from "../syntax/text-constant.ts";
import { isName } from "../syntax/tokens.ts";
import {
  argumentsOf,
  binders,
  kind,
  startsConstructor,
  startsDatatype,
  startsTypeBinding,
  type,
  typeAtom,
  typeVariable,
} from "./readable-types.ts";
import { call, type Declaration, type IrArgument, type IrBinding, type IrTerm, type IrType } from "./tree.ts";

/** The syntax that today's compilers print: a term, or `program 1.1.0` before it. */
export function parseReadable(file: Cursor): IrTerm {
  if (file.accept("program")) parseVersion(file);
  return file.close(term(file));
}

function term(cursor: Cursor): IrTerm {
  const { span } = cursor;
  if (cursor.accept("\\")) {
    return binders(cursor, "->", lambdaVariable).reduceRight<IrTerm>(
      (body, variable) => ({ kind: "lambda", variable, body, span }),
      term(cursor),
    );
  }
  if (cursor.accept("/\\")) {
    return binders(cursor, "->", typeVariable).reduceRight<IrTerm>(
      (body, variable) => ({ kind: "typeLambda", variable, body, span }),
      term(cursor),
    );
  }
  const recursive = cursor.accept("letrec");
  if (recursive || cursor.accept("let")) {
    return { kind: "let", recursive, bindings: binders(cursor, "in", binding), body: term(cursor), span };
  }
  return call(head(cursor), argumentsOf(cursor, argument));
}

function head(cursor: Cursor): IrTerm {
  const { span } = cursor;
  const terms = () => cursor.enter("[").separated(term);
  if (cursor.accept("unwrap")) return { kind: "unwrap", body: atom(cursor), span };
  if (cursor.accept("iwrap")) {
    const fix: IrType = { kind: "fix", functor: typeAtom(cursor), argument: typeAtom(cursor), span };
    return { kind: "wrap", type: fix, body: atom(cursor), span };
  }
  if (cursor.accept("constr"))
    return { kind: "constr", type: typeAtom(cursor), tag: parseConstrTag(cursor), fields: terms(), span };
  if (cursor.accept("case"))
    return { kind: "case", type: typeAtom(cursor), scrutinee: atom(cursor), branches: terms(), span };
  return atom(cursor);
}

function argument(cursor: Cursor): IrArgument {
  if (!cursor.opens("{")) return { kind: "term", term: atom(cursor) };
  const inner = cursor.enter("{");
  return inner.close({ kind: "type", type: type(inner) });
}

/** Builtins, `error`, `True`, `False` and the constructors of Data are names, which a binding may shadow. */
function atom(cursor: Cursor): IrTerm {
  const { span } = cursor;
  if (isName(cursor.word())) return { kind: "name", name: cursor.name(), span };
  if (cursor.opens("[")) return { kind: "list", items: cursor.enter("[").separated(term), span };
  if (cursor.opens("(")) {
    const items = cursor.enter("(").separated(term);
    if (items.length === 0) return { kind: "constant", type: { kind: "unit" }, value: null, span };
    return items.length === 1 ? items[0] : { kind: "pair", items, span };
  }
  const constantType = { kind: literalKind(cursor) };
  return { kind: "constant", type: constantType, value: parseConstant(cursor, constantType), span };
}

const G1_LITERAL_LENGTH = "0x".length + 2 * 48;

function literalKind(cursor: Cursor): SimpleKind {
  const word = cursor.word();
  if (cursor.peek()?.kind === "string") return "string";
  if (word.startsWith("#")) return "bytes";
  if (word.startsWith("0x")) return word.length === G1_LITERAL_LENGTH ? "g1" : "g2";
  return /\d/.test(word) ? "integer" : cursor.expected("a term");
}

function declaration(cursor: Cursor, beforeValue = false): Declaration {
  const { span } = cursor;
  const name = cursor.name();
  cursor.expect(":");
  return { name, type: type(cursor, beforeValue), span };
}

function lambdaVariable(cursor: Cursor): Declaration {
  const inner = cursor.enter("(", "`(name : type)` or `->`");
  return inner.close(declaration(inner));
}

function binding(cursor: Cursor): IrBinding {
  const strict = cursor.accept("!");
  if (strict || cursor.accept("~")) {
    const declared = declaration(cursor, true);
    cursor.expect("=");
    return { kind: "term", strict, ...declared, value: term(cursor) };
  }
  if (startsDatatype(cursor)) return datatype(cursor);
  if (!startsTypeBinding(cursor)) cursor.expected("a binding or `in`");
  const name = cursor.name();
  if (cursor.accept("::")) kind(cursor);
  cursor.expect("=");
  return { kind: "type", name, value: type(cursor) };
}

function datatype(cursor: Cursor): IrBinding {
  cursor.expect("data");
  const { span } = cursor;
  const { name } = typeVariable(cursor);
  const parameters = binders(cursor, "|", typeVariable);
  const matcher = cursor.name();
  cursor.expect("where");
  const constructors: Declaration[] = [];
  while (startsConstructor(cursor)) constructors.push(declaration(cursor));
  return { kind: "datatype", name, parameters, matcher, constructors, span };
}
