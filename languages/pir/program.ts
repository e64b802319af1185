import { attempt } from "../../src/core/failure.ts";
import type { Builtin, Outline, Program } from "../../src/core/language.ts";
import { topScope, withBinders } from "./elaborate/scope.ts";
import type { LoadedFile } from "./loader.ts";
import type { Module } from "./module.ts";
import { outlineEntries, outlineProperties } from "./outline.ts";
import { printValue } from "./print.ts";
import { claimFromFlags, declaredProperties } from "./properties/claims.ts";
import { defaultEntry, entrySubject, requireDefaultEntry } from "./properties/entry.ts";
import { checkWhole, elaborateClause, elaborateProperty, type Subject } from "./properties/property.ts";
import { starter } from "./properties/starter.ts";
import { parseEntry, parseExpression } from "./syntax/parser.ts";

/** A program whose entry points are typed definitions. */
export interface TypedProgram<B extends Builtin> {
  readonly language: string;
  readonly builtins: ReadonlyMap<string, B>;
  /** Its own definitions are the entry points on offer. */
  readonly module: Module;
  types(): Outline["types"];
  /** Adds what the language knows of its entry points. */
  refine?(subject: Subject): Subject;
}

/** `file` holds the properties, and is the scope of flags. */
export function programOf<B extends Builtin>(file: LoadedFile, target: TypedProgram<B>): Program<B> {
  const { module } = file;
  const { refine = (subject) => subject } = target;
  const properties = declaredProperties(file.declarations, ({ entry, parameters }, claim) =>
    elaborateProperty(module, refine(entrySubject(module, target.module, entry, parameters)), claim),
  );
  const subjectFromFlag = (text?: string): Subject => {
    const entry = text === undefined ? requireDefaultEntry(target.module) : parseEntry({ path: "--entry", text });
    return refine(entrySubject(module, target.module, entry, []));
  };
  return {
    builtins: target.builtins,
    properties,
    propertyFrom: (text) =>
      attempt("The property", () => {
        const subject = subjectFromFlag(text.entry);
        return elaborateProperty(module, subject, claimFromFlags(text, subject.entry.text));
      }),
    entriesMeant(text) {
      const name = text ?? defaultEntry(target.module.definitions())?.name;
      return name === undefined ? [] : [name];
    },
    clause: ({ inputs, result }, text) =>
      attempt("The clause", () => {
        const scope = withBinders(topScope(module), [...inputs, result]);
        return elaborateClause(scope, parseExpression({ path: "clause", text }), inputs);
      }),
    print: printValue,
    parse: parserIn(module),
    outline: () => ({
      language: target.language,
      entries: outlineEntries(target.module),
      types: target.types(),
      properties: outlineProperties(properties),
    }),
    starter: (entry) => attempt("The entry point", () => starter(subjectFromFlag(entry))),
  };
}

export function parserIn(module: Module): Program<Builtin>["parse"] {
  return (text, type, origin) =>
    attempt(origin, () => checkWhole(topScope(module), parseExpression({ path: origin, text }), type));
}
