import { type Kind, STAR } from "../../../src/core/type.ts";
import type { SExpr } from "../../../src/smt/sexpr.ts";
import type { Cursor } from "../syntax/cursor.ts";
import { isName } from "../syntax/tokens.ts";
import { applyType, type IrType, type TypeDeclaration } from "./tree.ts";

// Nothing separates the bindings of a `let`. Looking ahead for the start of the next one finds where a type or
// term ends, whatever the layout.

function isDeclaredName(item: SExpr | undefined): boolean {
  if (item?.kind === "list") return item.items[1]?.kind === "atom" && item.items[1].text === "::";
  return item?.kind === "atom" && isName(item.text) && item.text !== "data";
}

/** `data` is also a builtin type, but only a declaration has names and then a bar after it. */
export function startsDatatype(cursor: Cursor): boolean {
  if (cursor.word() !== "data") return false;
  let ahead = 1;
  while (isDeclaredName(cursor.peek(ahead))) ahead++;
  return cursor.word(ahead) === "|";
}

export function startsConstructor(cursor: Cursor): boolean {
  return isName(cursor.word()) && cursor.word(1) === ":";
}

/** Whether the next item is one more argument, and not the end of an application. */
function startsArgument(cursor: Cursor): boolean {
  const item = cursor.peek();
  if (!item || (item.kind === "atom" && (item.text === "in" || !/^([\w`#]|[-+]\d)/.test(item.text)))) return false;
  return !startsDatatype(cursor) && !startsConstructor(cursor);
}

export function startsTypeBinding(cursor: Cursor): boolean {
  return isName(cursor.word()) && ["=", "::"].includes(cursor.word(1));
}

/** The arguments of an application that the next binding may follow. */
export function argumentsOf<T>(cursor: Cursor, read: (cursor: Cursor) => T, mayEndBinding = true): T[] {
  const args: T[] = [];
  while (startsArgument(cursor) && !(mayEndBinding && startsTypeBinding(cursor))) args.push(read(cursor));
  return args;
}

export function kind(cursor: Cursor): Kind {
  const inner = cursor.accept("*") ? undefined : cursor.enter("(", "a kind");
  const from = inner ? inner.close(kind(inner)) : STAR;
  return cursor.accept("->") ? { kind: "arrow", from, to: kind(cursor) } : from;
}

/** `a` or `(f :: * -> *)`. */
export function typeVariable(cursor: Cursor): TypeDeclaration {
  if (!cursor.opens("(")) return { name: cursor.name(), kind: STAR };
  const inner = cursor.enter("(");
  const name = inner.name();
  inner.expect("::");
  return inner.close({ name, kind: kind(inner) });
}

/** Reads binders up to and including `terminator`. */
export function binders<T>(cursor: Cursor, terminator: string, read: (cursor: Cursor) => T): T[] {
  const variables: T[] = [];
  while (!cursor.accept(terminator)) variables.push(read(cursor));
  return variables;
}

/** `beforeValue` marks the type in `!x : list a = …`, whose last word would look like a type binding. */
export function type(cursor: Cursor, beforeValue = false): IrType {
  const binder = cursor.accept("all") ? "forall" : cursor.accept("\\") ? "lambda" : undefined;
  if (binder) {
    return binders(cursor, binder === "forall" ? "." : "->", typeVariable).reduceRight<IrType>(
      (body, variable) => ({ kind: binder, variable, body }),
      type(cursor, beforeValue),
    );
  }
  const { span } = cursor;
  const from = applyType(typeHead(cursor), argumentsOf(cursor, typeAtom, !beforeValue), span);
  return cursor.accept("->") ? { kind: "function", from, to: type(cursor, beforeValue) } : from;
}

function typeHead(cursor: Cursor): IrType {
  const { span } = cursor;
  if (cursor.accept("ifix")) return { kind: "fix", functor: typeAtom(cursor), argument: typeAtom(cursor), span };
  if (!cursor.accept("sop")) return typeAtom(cursor);
  const alternatives: IrType[][] = [];
  while (cursor.opens("[")) alternatives.push(cursor.enter("[").separated(type));
  return { kind: "sum", alternatives };
}

export function typeAtom(cursor: Cursor): IrType {
  if (cursor.accept("sop")) return { kind: "sum", alternatives: [] };
  if (isName(cursor.word())) return { kind: "name", span: cursor.span, name: cursor.name() };
  const inner = cursor.enter("(", "a type");
  return inner.close(type(inner));
}
