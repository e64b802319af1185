import { type Kind, STAR } from "../../../src/core/type.ts";
import type { Cursor } from "../syntax/cursor.ts";
import { parseBuiltinName, parseConstrTag, parseVersion } from "../syntax/text.ts";
import { parseTypedConstant } from "../syntax/text-constant.ts";
import { isName } from "../syntax/tokens.ts";
import {
  applyType,
  call,
  type Declaration,
  type IrArgument,
  type IrBinding,
  type IrTerm,
  type IrType,
  type TypeDeclaration,
} from "./tree.ts";

/** The s-expression syntax: a term, or `(program …)` around it, with or without a version. */
export function parseClassic(file: Cursor): IrTerm {
  const first = file.peek();
  const keyword = first?.kind === "list" ? first.items[0] : undefined;
  if (keyword?.kind !== "atom" || keyword.text !== "program") return file.close(term(file));
  const program = enterForm(file, "program");
  if (/^\d/.test(program.word())) parseVersion(program);
  return file.close(program.close(term(program)));
}

function enterForm(cursor: Cursor, keyword: string): Cursor {
  const form = cursor.enter("(", `\`(${keyword}\``);
  form.expect(keyword);
  return form;
}

function flag(cursor: Cursor, yes: string, no: string): boolean {
  const form = cursor.enter("(", `\`(${yes})\` or \`(${no})\``);
  return form.close(form.oneOf(yes, no) === yes);
}

function kind(cursor: Cursor): Kind {
  const form = cursor.enter("(", "a kind");
  return form.close(form.oneOf("type", "fun") === "type" ? STAR : { kind: "arrow", from: kind(form), to: kind(form) });
}

function typeVariable(cursor: Cursor): TypeDeclaration {
  return { name: cursor.name(), kind: kind(cursor) };
}

function variable(cursor: Cursor): Declaration {
  return { span: cursor.span, name: cursor.name(), type: type(cursor) };
}

function declared<T>(cursor: Cursor, keyword: "vardecl" | "tyvardecl", read: (cursor: Cursor) => T): T {
  const form = enterForm(cursor, keyword);
  return form.close(read(form));
}

function type(cursor: Cursor): IrType {
  const { span } = cursor;
  if (isName(cursor.word())) return { kind: "name", name: cursor.name(), span };
  if (cursor.opens("[")) {
    const parts = cursor.enter("[");
    return applyType(type(parts), parts.rest(type), span);
  }
  const form = cursor.enter("(", "a type");
  switch (form.oneOf("fun", "all", "lam", "con", "ifix", "sop")) {
    case "fun":
      return form.close({ kind: "function", from: type(form), to: type(form) });
    case "all":
      return form.close({ kind: "forall", variable: typeVariable(form), body: type(form) });
    case "lam":
      return form.close({ kind: "lambda", variable: typeVariable(form), body: type(form) });
    case "con":
      return form.close(builtinType(form));
    case "ifix":
      return form.close({ kind: "fix", functor: type(form), argument: type(form), span });
    case "sop":
      return { kind: "sum", alternatives: form.rest((rest) => rest.enter("[").rest(type)) };
  }
}

function builtinType(cursor: Cursor): IrType {
  const { span } = cursor;
  if (!cursor.opens("(")) return { kind: "builtin", name: cursor.name(), span };
  const parts = cursor.enter("(");
  return applyType(builtinType(parts), parts.rest(builtinType), span);
}

function term(cursor: Cursor): IrTerm {
  const { span } = cursor;
  if (isName(cursor.word())) return { kind: "name", name: cursor.name(), span };
  if (cursor.opens("[") || cursor.opens("{")) {
    const takesTerms = cursor.opens("[");
    const parts = cursor.enter(takesTerms ? "[" : "{");
    const argument = (): IrArgument =>
      takesTerms ? { kind: "term", term: term(parts) } : { kind: "type", type: type(parts) };
    return call(term(parts), [argument(), ...parts.rest(argument)]);
  }
  const form = cursor.enter("(", "a term");
  return form.close(keywordForm(form));
}

function keywordForm(form: Cursor): IrTerm {
  const { span } = form;
  switch (form.oneOf("lam", "abs", "let", "con", "builtin", "error", "iwrap", "unwrap", "constr", "case")) {
    case "lam":
      return { kind: "lambda", variable: variable(form), body: term(form), span };
    case "abs":
      return { kind: "typeLambda", variable: typeVariable(form), body: term(form), span };
    case "let": {
      const recursive = flag(form, "rec", "nonrec");
      const bindings: IrBinding[] = [];
      while (form.peek(1)) bindings.push(binding(form));
      return { kind: "let", recursive, bindings, body: term(form), span };
    }
    case "con":
      return { kind: "constant", ...parseTypedConstant(form), span };
    case "builtin":
      return { kind: "builtin", span: form.span, name: parseBuiltinName(form) };
    case "error":
      return { kind: "error", type: type(form), span };
    case "iwrap":
      return {
        kind: "wrap",
        type: { kind: "fix", functor: type(form), argument: type(form), span },
        body: term(form),
        span,
      };
    case "unwrap":
      return { kind: "unwrap", body: term(form), span };
    case "constr":
      return { kind: "constr", type: type(form), tag: parseConstrTag(form), fields: form.rest(term), span };
    case "case":
      return { kind: "case", type: type(form), scrutinee: term(form), branches: form.rest(term), span };
  }
}

function binding(cursor: Cursor): IrBinding {
  const form = cursor.enter("(", "a binding");
  switch (form.oneOf("termbind", "typebind", "datatypebind")) {
    case "termbind": {
      const strict = flag(form, "strict", "nonstrict");
      return form.close({ kind: "term", strict, ...declared(form, "vardecl", variable), value: term(form) });
    }
    case "typebind":
      return form.close({ kind: "type", name: declared(form, "tyvardecl", typeVariable).name, value: type(form) });
    case "datatypebind": {
      const parts = enterForm(form, "datatype");
      const { span } = parts;
      const { name } = declared(parts, "tyvardecl", typeVariable);
      const parameters: TypeDeclaration[] = [];
      while (parts.opens("(")) parameters.push(declared(parts, "tyvardecl", typeVariable));
      const matcher = parts.name();
      const constructors = parts.rest((rest) => declared(rest, "vardecl", variable));
      return form.close({ kind: "datatype", name, parameters, matcher, constructors, span });
    }
  }
}
