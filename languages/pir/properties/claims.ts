/** The properties that a file declares or that flags spell out, before they are given an entry point. */
import { errorAt } from "../../../src/core/failure.ts";
import type { Property, PropertyKind, PropertyText } from "../../../src/core/property.ts";
import { requireDistinct } from "../elaborate/distinct.ts";
import { parseExpression } from "../syntax/parser.ts";
import type { ClauseSyntax, Declaration, PropertyDeclaration } from "../syntax/tree.ts";
import { CLAUSE_WORDS, type Claim } from "./property.ts";

export function declaredProperties(
  all: readonly Declaration[],
  elaborate: (declaration: PropertyDeclaration, claim: Claim) => Property,
): Property[] {
  const declarations = all.filter((declaration) => declaration.kind === "property");
  requireDistinct(
    declarations.map(({ name }) => name),
    "names two properties",
  );
  return declarations.map((declaration) => {
    const { keyword, name, clauses } = declaration;
    const kind = keyword.text as PropertyKind;
    const property = elaborate(declaration, { name: name.text, kind, span: name, clauses });
    if (kind === "necessity" && property.conclusions.length === 0) {
      const help = "Add a `requires` clause. To see what a result forces, run `pirou necessity` with no --requires.";
      throw errorAt(name, `\`${name.text}\` requires nothing, so it could never fail.`, help);
    }
    return property;
  });
}

export function claimFromFlags({ kind, result, premise, conclusion }: PropertyText, entry: string): Claim {
  const words = CLAUSE_WORDS[kind];
  const clauses = [
    ...flagClause("result", result),
    ...flagClause(words.premise, premise),
    ...flagClause(words.conclusion ?? "requires", conclusion),
  ];
  return { name: `${kind}_of_${entry}`, kind, clauses };
}

/** Each flag's text is a source of its own, so that an error in it gets a caret. */
function flagClause(word: string, text?: string): ClauseSyntax[] {
  if (text === undefined) return [];
  const source = { path: `--${word}`, text };
  return [{ word: { source, start: 0, end: text.length, text: word }, body: parseExpression(source) }];
}
