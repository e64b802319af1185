import type { Property } from "../../core/property.ts";
import { spanText } from "../../core/source.ts";
import { subterms, type Term } from "../../core/term.ts";
import type { Formula } from "../../smt/formula.ts";
import type { Subject } from "../subject.ts";
import { type Claim, type Condition, claimText } from "./claim.ts";
import { comparisonsIn } from "./comparisons.ts";
import { optionalSteps, type Place, type Places } from "./places.ts";

const MOST_GUESSES = 400;
const LONGEST_QUOTE = 100;
/** How far above a sample's length an upper limit is looked for. */
const LENGTH_SLACK = 4;
const INNER_LENGTHS = [1, 2];

/** Something that the result may force. Nothing is believed until the solver has checked it. */
export interface Guess {
  /** The Pir expression that is checked, and how it is shown. */
  readonly source: string;
  readonly shown: string;
  readonly claim?: Claim;
  /** Comparisons come in no order of strength, so a later one may make this one redundant. */
  readonly isComparison?: boolean;
  /** A limit on a length says nothing unless the bounds leave room for more than this. */
  readonly needsRoomAbove?: number;
}

export function guessOf(subject: Subject, claim: Claim, shownAs: Claim = claim): Guess {
  const inputs = subject.property.inputs.map(({ name }) => name);
  return { source: claimText(claim, inputs), shown: claimText(shownAs, inputs, subject.names), claim };
}

/** Guesses from what the evaluation compared and from one sample input, the plainest and strongest first. */
export function guessFacts(subject: Subject, places: Places, accepted: Formula): Guess[] {
  const print = subject.program.print.bind(subject.program);
  const claims = (condition: Condition): Guess[] => {
    const scopes = condition.places.some((place) => optionalSteps(place).length > 0)
      ? (["some", "every"] as const)
      : (["some"] as const);
    return scopes.map((scope) => guessOf(subject, { scope, conditions: [condition] }));
  };
  const choices = [...places.choices].flatMap(([place, variants]) => variants.map(({ name }) => ({ place, name })));
  const guesses = [
    ...choices.flatMap(({ place, name }) => claims(about(place, (it) => `${it} is ${name}`))),
    ...choices.flatMap(({ place, name }) => claims(about(place, (it) => `not (${it} is ${name})`))),
    ...[...places.literals].flatMap(([place, sample]) =>
      sample.kind === "literal" && typeof sample.value !== "boolean"
        ? claims(about(place, (it) => `${it} == ${print(sample)}`))
        : [],
    ),
    ...[...places.lengths].flatMap(([place, length]) => lengthGuesses(subject, place, length)),
    ...comparisonsIn(accepted, places, print, integersIn(subject.property))
      .flatMap(claims)
      .map((guess) => ({ ...guess, isComparison: true })),
    ...[...places.innerLists].flatMap((place) =>
      INNER_LENGTHS.flatMap((length) => claims(about(place, (it) => `length ${it} == ${length}`))),
    ),
  ];
  const distinct = [...new Map(guesses.map((guess) => [guess.source, guess])).values()];
  return [...distinct.slice(0, MOST_GUESSES), ...quotedGuesses(subject.property.call)];
}

/** The ways that an input itself may be built, such as a redeemer's constructors: facts often hold for just one. */
export function guessCases(subject: Subject, places: Places): Guess[] {
  return [...places.choices]
    .filter(([place]) => !place.parent)
    .flatMap(([place, variants]) =>
      variants.map(({ name }) =>
        guessOf(subject, { scope: "some", conditions: [about(place, (it) => `${it} is ${name}`)] }),
      ),
    );
}

function about(place: Place, text: (name: string) => string): Condition {
  return { places: [place], text: (nameOf) => text(nameOf(place)) };
}

/** Checked as patterns, which unlike `length` need no walk to the list's end, and so can be proved. */
function lengthGuesses(subject: Subject, place: Place, length: number): Guess[] {
  const guess = (operator: string, limit: number, pattern: string, matches: boolean): Guess => {
    const arms = matches ? `${pattern} -> True; _ -> False` : `${pattern} -> False; _ -> True`;
    const claim = (text: (name: string) => string): Claim => ({ scope: "some", conditions: [about(place, text)] });
    const { source, shown } = guessOf(
      subject,
      claim((it) => `case ${it} of { ${arms} }`),
      claim((it) => `length ${it} ${operator} ${limit}`),
    );
    return { source, shown, needsRoomAbove: operator === ">=" ? undefined : limit };
  };
  const atLeast = (count: number): string => `${"_ :: ".repeat(count)}_`;
  const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
  return [
    guess("==", length, `[${Array(length).fill("_").join(", ")}]`, true),
    ...upTo(length).map((less) => guess(">=", length - less, atLeast(length - less), true)),
    ...upTo(LENGTH_SLACK).map((more) => guess("<=", length + more, atLeast(length + more + 1), false)),
  ];
}

/** The integers that the property and the code that it reaches spell out. */
function integersIn({ call, premises }: Property): Set<bigint> {
  const terms = new Set([call, ...premises.map(({ term }) => term)]);
  const integers = new Set<bigint>();
  for (const term of terms) {
    if (term.kind === "literal" && typeof term.value === "bigint") integers.add(term.value);
    for (const part of term.kind === "global" ? [term.definition.body] : subterms(term)) terms.add(part);
  }
  return integers;
}

/** The entry's own subexpressions, shortest first. Those that are not conditions on the inputs will not elaborate. */
function quotedGuesses(call: Term): Guess[] {
  let body = call;
  while (body.kind === "apply" || body.kind === "typeApply") body = body.fn;
  if (body.kind !== "global") return [];
  body = body.definition.body;
  while (body.kind === "lambda" || body.kind === "typeLambda") body = body.body;
  const terms = new Set(subterms(body));
  for (const term of terms) for (const part of subterms(term)) terms.add(part);
  const whole = body.span && unwrapped(spanText(body.span));
  const texts = [...terms].flatMap((term) =>
    term.kind === "apply" && term.span ? [unwrapped(spanText(term.span))] : [],
  );
  return [...new Set(texts)]
    .filter((text) => text !== whole && text.length <= LONGEST_QUOTE && !text.includes("\n"))
    .sort((a, b) => a.length - b.length)
    .flatMap((text) => [text, `not (${text})`].map((source) => ({ source, shown: source })));
}

/** An expression without the parentheses around all of it. */
function unwrapped(text: string): string {
  if (!text.startsWith("(")) return text;
  let depth = 0;
  const closing = text.split("").findIndex((unit) => {
    depth += Number(unit === "(") - Number(unit === ")");
    return depth === 0;
  });
  return closing === text.length - 1 ? unwrapped(text.slice(1, -1)) : text;
}
