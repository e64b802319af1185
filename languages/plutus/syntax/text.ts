import type { Source } from "../../../src/core/source.ts";
import { BUILTINS } from "../builtins/table.ts";
import { type Recursion, run } from "../recursion.ts";
import { Cursor } from "./cursor.ts";
import { parseTypedConstant } from "./text-constant.ts";
import { isName } from "./tokens.ts";
import { hasSums, MAX_CONSTR_TAG, type Uplc, type UplcProgram, type UplcVersion } from "./uplc.ts";

/** Reads `(program 1.1.0 …)`. */
export function parseUplc(source: Source): UplcProgram {
  const file = Cursor.over(source);
  const program = file.enter("(", "`(program`");
  program.expect("program");
  const version = parseVersion(program);
  return file.close(program.close({ version, term: parseTerm(program, version) }));
}

export function parseVersion(cursor: Cursor): UplcVersion {
  const [major, minor, patch] = cursor.matching(/^\d+\.\d+\.\d+$/, "a version such as 1.1.0").split(".");
  return [Number(major), Number(minor), Number(patch)];
}

export function parseBuiltinName(cursor: Cursor): string {
  return cursor.take(BUILTINS.get(cursor.word())?.name, "the name of a builtin");
}

export function parseConstrTag(cursor: Cursor): bigint {
  const word = cursor.word();
  return cursor.take(
    /^\d+$/.test(word) && BigInt(word) <= MAX_CONSTR_TAG ? BigInt(word) : undefined,
    "a tag below 2^64",
  );
}

function parseTerm(root: Cursor, version: UplcVersion): Uplc {
  /** For each name in scope, how many lambdas enclose the one that binds it. */
  const levels = new Map<string, number | undefined>();
  let depth = 0;

  function* term(cursor: Cursor): Recursion<Uplc> {
    if (isName(cursor.word())) {
      const level = levels.get(cursor.word()) ?? cursor.fail(`\`${cursor.word()}\` is not bound.`);
      cursor.name();
      return { kind: "variable", index: depth - level };
    }
    if (cursor.opens("[")) {
      const parts = cursor.enter("[");
      let fn = yield term(parts);
      do fn = { kind: "apply", fn, argument: yield term(parts) };
      while (!parts.done);
      return fn;
    }
    const form = cursor.enter("(", "a term");
    return form.close(yield keywordForm(form));
  }

  function* keywordForm(form: Cursor): Recursion<Uplc> {
    if (!hasSums(version) && ["constr", "case"].includes(form.word()))
      form.fail(`\`${form.word()}\` needs version 1.1.0.`);
    const kind = form.oneOf("lam", "delay", "force", "con", "builtin", "error", "constr", "case");
    switch (kind) {
      case "lam": {
        const name = form.name();
        const shadowed = levels.get(name);
        levels.set(name, depth++);
        const body = yield term(form);
        levels.set(name, shadowed);
        depth--;
        return { kind: "lambda", body };
      }
      case "delay":
      case "force":
        return { kind, body: yield term(form) };
      case "con":
        return { kind: "constant", ...parseTypedConstant(form) };
      case "builtin":
        return { kind, name: parseBuiltinName(form) };
      case "error":
        return { kind };
      case "constr":
        return { kind, tag: parseConstrTag(form), fields: yield* terms(form) };
      case "case":
        return { kind, scrutinee: yield term(form), branches: yield* terms(form) };
    }
  }

  function* terms(cursor: Cursor): Generator<Recursion<Uplc>, Uplc[], Uplc> {
    const items: Uplc[] = [];
    while (!cursor.done) items.push(yield term(cursor));
    return items;
  }

  return run(term(root));
}
