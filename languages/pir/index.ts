import { attempt, errorAt } from "../../src/core/failure.ts";
import type { Language, Program } from "../../src/core/language.ts";
import type { Property, PropertyKind, PropertyText } from "../../src/core/property.ts";
import type { Primitive } from "../../src/symeval/primitive.ts";
import { PIR_BUILTINS } from "./builtins.ts";
import { requireDistinct } from "./elaborate/distinct.ts";
import { topScope, withBinders } from "./elaborate/scope.ts";
import { type LoadedFile, Loader } from "./loader.ts";
import { outline } from "./outline.ts";
import { printValue } from "./print.ts";
import { entrySubject, requireDefaultEntry } from "./properties/entry.ts";
import { CLAUSE_WORDS, checkWhole, elaborateClause, elaborateProperty, type Subject } from "./properties/property.ts";
import { starter } from "./properties/starter.ts";
import { parseEntry, parseExpression } from "./syntax/parser.ts";
import type { ClauseSyntax } from "./syntax/tree.ts";

export const pir: Language<Primitive> = {
  name: "pir",
  load: (path) => attempt(path, () => programOf(new Loader().load(path))),
};

function programOf(file: LoadedFile): Program<Primitive> {
  const properties = declaredProperties(file);
  return {
    builtins: PIR_BUILTINS,
    properties,
    propertyFrom: (text) => attempt("The property", () => propertyFromFlags(file, text)),
    clause: ({ inputs, result }, text) =>
      attempt("The clause", () => {
        const scope = withBinders(topScope(file.module), [...inputs, result]);
        return elaborateClause(scope, parseExpression({ path: "clause", text }), inputs);
      }),
    print: printValue,
    parse: (text, type, origin) =>
      attempt(origin, () => checkWhole(topScope(file.module), parseExpression({ path: origin, text }), type)),
    outline: () => outline(file.target ?? file, properties),
    starter: (entry) => attempt("The entry point", () => starter(subjectFromFlag(file, entry))),
  };
}

function declaredProperties(file: LoadedFile): Property[] {
  const { module } = file;
  const declarations = file.declarations.filter((declaration) => declaration.kind === "property");
  requireDistinct(
    declarations.map(({ name }) => name),
    "names two properties",
  );
  return declarations.map(({ keyword, name, entry, parameters, clauses }) => {
    const subject = entrySubject(module, (file.target ?? file).module, entry, parameters);
    const kind = keyword.text as PropertyKind;
    const property = elaborateProperty(module, subject, { name: name.text, kind, span: name, clauses });
    if (kind === "necessity" && property.conclusions.length === 0) {
      const help = "Add a `requires` clause. To see what a result forces, run `pirou necessity` with no --requires.";
      throw errorAt(name, `\`${name.text}\` requires nothing, so it could never fail.`, help);
    }
    return property;
  });
}

function subjectFromFlag(file: LoadedFile, entry?: string): Subject {
  const program = (file.target ?? file).module;
  const syntax = entry === undefined ? requireDefaultEntry(program) : parseEntry({ path: "--entry", text: entry });
  return entrySubject(file.module, program, syntax, []);
}

function propertyFromFlags(file: LoadedFile, { kind, entry, result, premise, conclusion }: PropertyText): Property {
  const subject = subjectFromFlag(file, entry);
  const words = CLAUSE_WORDS[kind];
  const clauses = [
    ...flagClause("result", result),
    ...flagClause(words.premise, premise),
    ...flagClause(words.conclusion ?? "requires", conclusion),
  ];
  return elaborateProperty(file.module, subject, { name: `${kind}_of_${subject.entry.text}`, kind, clauses });
}

/** Each flag's text is a source of its own, so that an error in it gets a caret. */
function flagClause(word: string, text?: string): ClauseSyntax[] {
  if (text === undefined) return [];
  const source = { path: `--${word}`, text };
  return [{ word: { source, start: 0, end: text.length, text: word }, body: parseExpression(source) }];
}
