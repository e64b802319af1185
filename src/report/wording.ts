/** The sentences and blocks that every format shares. Each renderer escapes them in its own way. */
import type { Bounds, Inputs, Profile, Result, Verdict, Violation } from "../analysis/result.ts";
import { counted } from "../core/suggest.ts";
import { printable, printableLine, shellPath } from "./escape.ts";
import { hang, paragraphs, type Table } from "./layout.ts";
import type { Report, ReportedResult, Subject } from "./report.ts";
import { columns } from "./source-line.ts";
import { renderTransaction, withShortNames } from "./transaction.ts";
import { renderViolation } from "./violation.ts";

/** In the order of the summary line. */
export const VERDICT_SIGNS: Readonly<Record<Verdict, string>> = {
  refuted: "✗",
  proved: "✓",
  bounded: "~",
  found: "✓",
  vacuous: "∅",
  unknown: "?",
};

const LONGEST_QUOTED_VALUE = 60;

/** What the verdict means for this property, in one sentence. */
export function headline(result: Result): string {
  const { entry, kind, returns, expected, facts, violation } = result;
  switch (result.verdict) {
    case "refuted":
      return violation ? violationSentence(result, violation) : "This input breaks the property.";
    case "proved":
      return "Holds for every input, of any size.";
    case "bounded":
      return "Holds within these bounds. Larger inputs are unchecked.";
    case "found": {
      if (!facts) return `${entry} returns ${brief(returns ?? expected)} on this input.`;
      const outcome = expected ? `return ${brief(expected)}` : "give that result";
      return facts.length > 0
        ? `For ${entry} to ${outcome}, its inputs must satisfy:`
        : `Found no fact that the inputs must satisfy for ${entry} to ${outcome}.`;
    }
    case "vacuous": {
      const scope = isEmpty(result.bounds) ? "of any size" : "within these bounds";
      if (kind === "sufficiency") return `No input ${scope} meets the assumption, so nothing was checked.`;
      const goal = expected ? `makes ${entry} return ${brief(expected)} and meets any` : "meets the";
      return `No input ${scope} ${goal} \`when\` clause${kind === "necessity" ? ", so nothing was checked" : ""}.`;
    }
    case "unknown":
      return result.reason ?? "The check did not finish.";
  }
}

function violationSentence({ entry, kind, returns, expected }: Result, violation: Violation): string {
  const outcome = `${entry} returns ${brief(returns ?? expected)}`;
  const clause = kind === "sufficiency" ? "the guarantee" : "the requirement";
  switch (violation.kind) {
    case "clause-false":
      return `${outcome}, but ${clause} is false.`;
    case "clause-fails":
      return "A clause of the property fails to evaluate on this input.";
    case "entry-fails":
      return `${entry} fails on this input.`;
    case "other-result":
      return `${outcome}, not ${brief(expected)}.`;
  }
}

function brief(value = "a result"): string {
  const characters = Array.from(value.replace(/\s*\n\s*/g, " "));
  return characters.slice(0, LONGEST_QUOTED_VALUE).join("") + (characters.length > LONGEST_QUOTED_VALUE ? "…" : "");
}

function isEmpty(record: object): boolean {
  return Object.keys(record).length === 0;
}

export function boundList(bounds: Bounds): string[] {
  return Object.entries(bounds).map(([site, limit]) => `${site} ≤ ${limit}`);
}

/** The input that goes with the verdict, as `name = value` lines, and what to say before it. */
export function shownInput(result: Result): { readonly caption?: string; readonly text: string } | undefined {
  const { candidate, transaction } = result;
  if (!candidate && isEmpty(result.inputs)) return undefined;
  const caption = candidate ? "The candidate that did not replay:" : result.facts && "One such input:";
  const inputs = candidate ?? result.display ?? result.inputs;
  if (!transaction) return { caption, text: bindings(inputs) };
  const others = Object.entries(inputs)
    .filter(([name]) => !transaction.replaces.includes(name))
    .map(([name, value]) => [name, withShortNames(value, transaction)]);
  return { caption, text: paragraphs(bindings(Object.fromEntries(others)), renderTransaction(transaction)) };
}

/** In the same names as the transaction above it. */
export function shownViolation({ violation, transaction }: Result): string | undefined {
  if (!violation) return undefined;
  const parts = violation.parts.map(({ at, value }) => ({ at, value: withShortNames(value, transaction) }));
  return renderViolation({ ...violation, parts });
}

function bindings(inputs: Inputs): string {
  const entries = Object.entries(inputs).map(([name, value]) => [printableLine(name), printable(value)]);
  const width = Math.max(...entries.map(([name]) => columns(name)));
  return entries.map(([name, value]) => hang(`${name}${" ".repeat(width - columns(name))} = `, value)).join("\n");
}

/** What the verdict rests on, and what to do about it. */
export function remarks({ verdict, example, assumptions, notes = [], advice, saveError }: ReportedResult): string[] {
  const isUnconfirmed = (verdict === "proved" || verdict === "bounded") && !example;
  return [
    ...notes,
    ...assumptions.map((assumption) => `Assumes: ${assumption}`),
    ...(isUnconfirmed ? ["Unconfirmed: no input that meets the assumption was replayed."] : []),
    ...(advice ? [advice] : []),
    ...(saveError ? [`Could not save this input: ${saveError}`] : []),
  ];
}

export function wasReplayed({ verdict }: Result): boolean {
  return verdict === "refuted" || verdict === "found";
}

export function replayCommand(savedTo: string): string {
  return `pirou replay ${shellPath(savedTo)}`;
}

export function notReproducedSentence({ kind }: Subject): string {
  const role = kind === "witness" ? "is no longer a witness" : "no longer breaks the property";
  return `The saved input ${role}. Other inputs were not tried.`;
}

const PROFILED_FUNCTIONS = 15;

export function profileTables({ functions, queries, evaluationSeconds }: Profile): Table[] {
  const milliseconds = (seconds: number): number => Math.round(seconds * 1000);
  const busiest = functions.toSorted((a, b) => b.steps - a.steps).slice(0, PROFILED_FUNCTIONS);
  const solverSeconds = queries.reduce((total, query) => total + query.seconds, 0);
  return [
    [
      ["stage", "ms"],
      ["evaluation", milliseconds(evaluationSeconds)],
      ["solver", milliseconds(solverSeconds)],
    ],
    [["function", "steps", "merges", "nodes"], ...busiest.map((f) => [f.name, f.steps, f.merges, f.nodes])],
    [
      ["query", "answer", "nodes", "ms", "bounds"],
      ...queries.map((q) => [q.purpose, q.answer, q.nodes, milliseconds(q.seconds), boundList(q.bounds).join(", ")]),
    ],
  ];
}

export function summary({ results, errors, notReproduced = [], interrupted }: Report): string {
  const tally = Object.keys(VERDICT_SIGNS)
    .map((verdict) => ({ label: verdict, count: results.filter((result) => result.verdict === verdict).length }))
    .concat({ label: "not reproduced", count: notReproduced.length })
    .flatMap(({ label, count }) => (count > 0 ? `${count} ${label}` : []));
  const total = results.length + notReproduced.length;
  const seconds = results.reduce((sum, result) => sum + result.seconds, 0);
  return [
    total > 0 && `${total} ${total === 1 ? "property" : "properties"}: ${tally.join(", ")} (${seconds.toFixed(2)} s)`,
    errors.length > 0 && counted(errors.length, "error"),
    interrupted && "interrupted",
  ]
    .filter(Boolean)
    .join("; ");
}
