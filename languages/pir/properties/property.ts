/** Turns clauses into a `Property`. It knows the entry point only as a `Subject`, so any language can supply one. */
import { clash, errorAt } from "../../../src/core/failure.ts";
import type { Clause, Property, PropertyKind } from "../../../src/core/property.ts";
import { showType } from "../../../src/core/show-type.ts";
import { type Span, spanText } from "../../../src/core/source.ts";
import { type Binder, mentions, type Term } from "../../../src/core/term.ts";
import { BOOL, type Type } from "../../../src/core/type.ts";
import { sameType } from "../../../src/core/type-equality.ts";
import { binary, literal, variable } from "../elaborate/build.ts";
import { checkComparisons, holdsFunction } from "../elaborate/comparisons.ts";
import { check } from "../elaborate/expressions.ts";
import { type Scope, topScope, withBinders, withLocals } from "../elaborate/scope.ts";
import type { Module, Typed } from "../module.ts";
import type { ClauseSyntax, Expression, Word } from "../syntax/tree.ts";
import { explainingParts } from "./parts.ts";

/** An entry point applied to its inputs. */
export interface Subject {
  readonly entry: Word;
  readonly inputs: readonly Binder[];
  /** The inputs that clauses may name. */
  readonly visible: readonly Binder[];
  readonly call: Term;
  readonly resultType: Type;
  /** The result that a property means when it names none, where the type is not `Bool`. */
  readonly usualResult?: Property["expected"];
  readonly assumptions: readonly string[];
}

type Signature = Omit<Subject, "call">;

export interface Claim {
  readonly name: string;
  readonly kind: PropertyKind;
  /** Absent for a property that comes from flags. */
  readonly span?: Span;
  readonly clauses: readonly ClauseSyntax[];
}

export const CLAUSE_WORDS: Readonly<Record<PropertyKind, { premise: string; conclusion?: string }>> = {
  necessity: { premise: "when", conclusion: "requires" },
  sufficiency: { premise: "assume", conclusion: "ensures" },
  witness: { premise: "when" },
};

export function elaborateProperty(module: Module, subject: Subject, claim: Claim): Property {
  return { ...elaborateClauses(module, subject, claim), call: subject.call };
}

/** All of a property but its call. */
export function elaborateClauses(module: Module, subject: Signature, claim: Claim): Omit<Property, "call"> {
  const { name, kind, span, clauses } = claim;
  const words = CLAUSE_WORDS[kind];
  for (const { word } of clauses) requireClauseOf(kind, word);
  const result: Binder = { name: "result", type: subject.resultType };
  const speakOfResult = new Set<string>();
  const overInputs = (): Scope => withBinders(topScope(module), subject.visible);
  const all = (word?: string): Clause[] =>
    clauses
      .filter((clause) => clause.word.text === word)
      .map((clause) => {
        const onUse = (use: Span): void => {
          if (word === "assume") throw resultInAssumption(use);
          speakOfResult.add(clause.word.text);
        };
        return elaborateClause(withLocals(overInputs(), [{ binder: result, onUse }]), clause.body, subject.inputs);
      });
  const stated = statedResult(overInputs(), subject, clauses);
  const [premises, conclusions] = [all(words.premise), all(words.conclusion)];
  const { inputs, assumptions } = subject;
  const property = { name, kind, span, entry: subject.entry.text, inputs, result, premises, conclusions, assumptions };
  if (!stated) return { ...property, expected: defaultResult(subject, claim, speakOfResult) };
  if (kind === "necessity" && inputs.some((input) => mentions(stated.term, input))) {
    // As a condition it is a violation where it fails. As the expected result it would drop those inputs unseen.
    const term = binary("==", variable(result), stated.term, stated.span, [subject.resultType]);
    return { ...property, premises: [...premises, { term, span: stated.span, parts: [] }], expected: undefined };
  }
  return { ...property, expected: { term: stated.term, text: spanText(stated.span).replace(/\n\s*/g, " ") } };
}

/** Elaborates an expression that nothing encloses. */
export function checkWhole(scope: Scope, expression: Expression, type: Type): Term {
  const term = check(scope, expression, type);
  scope.solver.finish();
  checkComparisons(term);
  return term;
}

function requireClauseOf(kind: PropertyKind, word: Word): void {
  const { premise, conclusion } = CLAUSE_WORDS[kind];
  if (["result", premise, conclusion].includes(word.text)) return;
  const help = `Its clauses are \`result\`${conclusion ? `, \`${premise}\` and \`${conclusion}\`` : ` and \`${premise}\``}.`;
  throw errorAt(word, `A ${kind} property has no \`${word.text}\` clause.`, help);
}

function resultInAssumption(use: Span): Error {
  const help = "State it in `ensures`. To work back from a result, write a necessity property.";
  return errorAt(use, "`assume` speaks only of the inputs, so it cannot mention `result`.", help);
}

export function elaborateClause(scope: Scope, body: Expression, inputs: readonly Binder[]): Clause {
  const observed = new Map<Expression, Typed | undefined>(explainingParts(body).map((part) => [part, undefined]));
  const term = checkWhole({ ...scope, observed }, body, BOOL);
  const parts = [...observed].flatMap(([{ span }, part]) => {
    if (!part || holdsFunction(part.type)) return [];
    // The report prints the inputs anyway.
    return part.term.kind === "variable" && inputs.includes(part.term.binder) ? [] : [{ term: part.term, span }];
  });
  return { term, span: body.span, parts };
}

function statedResult(
  scope: Scope,
  { resultType }: Signature,
  clauses: readonly ClauseSyntax[],
): Omit<Clause, "parts"> | undefined {
  const [stated, again] = clauses.filter(({ word }) => word.text === "result");
  if (!stated) return undefined;
  if (again) {
    throw clash(stated.word, again.word, "A property has only one `result` clause.", "Test `result` in a condition.");
  }
  if (holdsFunction(resultType)) {
    const message = `A result of type \`${showType(resultType)}\` cannot be compared: functions have no equality.`;
    throw errorAt(stated.body.span, message, "Test `result` in a condition instead.");
  }
  return { term: checkWhole(scope, stated.body, resultType), span: stated.body.span };
}

function defaultResult(subject: Signature, claim: Claim, speakOfResult: ReadonlySet<string>): Property["expected"] {
  if (speakOfResult.has("when") || speakOfResult.has("ensures")) return undefined;
  if (sameType(subject.resultType, BOOL)) return { term: literal(true), text: "True" };
  if (subject.usualResult) return subject.usualResult;
  // With no `True` to assume, a requirement on the result is about every run that returns.
  if (speakOfResult.has("requires")) return undefined;
  const word = claim.kind === "sufficiency" ? "ensures" : "when";
  const help = claim.span
    ? `Add a \`result VALUE\` clause, or mention \`result\` in \`${word}\`.`
    : `Give --result VALUE, or mention \`result\` in --${word}.`;
  const returns = `\`${subject.entry.text}\` returns \`${showType(subject.resultType)}\`, not \`Bool\``;
  throw errorAt(subject.entry, `${returns}, so the property must say which result it is about.`, help);
}
