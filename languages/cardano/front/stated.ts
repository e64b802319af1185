/** Reads the clauses that say how a script runs: `purpose`, `plutus`, `parameters` and `with`. */
import { clash, errorAt } from "../../../src/core/failure.ts";
import { spanText } from "../../../src/core/source.ts";
import { didYouMean, listNames } from "../../../src/core/suggest.ts";
import type { Argument, ClauseSyntax, Expression, Word } from "../../pir/syntax/tree.ts";
import { PURPOSES, type Purpose } from "../../plutus/files/script.ts";
import { PLUTUS_VERSIONS, type PlutusVersion } from "../../plutus/versions.ts";

/** What a property or a command states about its script. */
export interface Stated {
  readonly purpose?: Purpose;
  readonly plutus?: PlutusVersion;
  readonly parameters?: number;
}

/** More than any script takes, and few enough to list. */
export const MOST_PARAMETERS = 100;

export function isParameterCount(count: number): boolean {
  return Number.isInteger(count) && count >= 0 && count <= MOST_PARAMETERS;
}

export function statedIn(clauses: readonly ClauseSyntax[]): Stated {
  const [purpose, plutus, parameters] = ["purpose", "plutus", "parameters"].map((word) => onlyClause(clauses, word));
  return {
    purpose: purpose && choiceOf(purpose, PURPOSES, "a purpose"),
    plutus: plutus && choiceOf(plutus, PLUTUS_VERSIONS, "a version of Plutus"),
    parameters: parameters && countOf(parameters),
  };
}

export function bodiesOf(clauses: readonly ClauseSyntax[], word: string): Expression[] {
  return clauses.filter((clause) => clause.word.text === word).map(({ body }) => body);
}

/** A script's title, which is written in quotes. */
export function titleIn(syntax: Argument): Word | undefined {
  return syntax.kind === "literal" && typeof syntax.value === "string"
    ? { ...syntax.span, text: syntax.value }
    : undefined;
}

function onlyClause(clauses: readonly ClauseSyntax[], word: string): Expression | undefined {
  const [first, again] = bodiesOf(clauses, word);
  if (again) throw clash(first.span, again.span, `A property has only one \`${word}\` clause.`);
  return first;
}

function choiceOf<T extends string>({ span }: Expression, choices: readonly T[], what: string): T {
  const text = spanText(span);
  const choice = choices.find((candidate) => candidate === text);
  if (choice) return choice;
  throw errorAt(span, `This is not ${what}.`, didYouMean(text, choices) ?? `Choose one of ${listNames(choices)}.`);
}

function countOf(body: Expression): number {
  const count = body.kind === "literal" && typeof body.value === "bigint" ? Number(body.value) : -1;
  if (isParameterCount(count)) return count;
  throw errorAt(
    body.span,
    `\`parameters\` takes a number from 0 to ${MOST_PARAMETERS}.`,
    "To fix one, write: param NAME = VALUE",
  );
}
