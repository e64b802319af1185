/** Plutus's own evaluation vectors, through the evaluator that checks properties. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { plutusBuiltins } from "../../languages/plutus/evaluation/builtin-table.ts";
import { lowerUplc } from "../../languages/plutus/evaluation/lower.ts";
import { parseUplc } from "../../languages/plutus/syntax/text.ts";
import type { Uplc } from "../../languages/plutus/syntax/uplc.ts";
import { NEWEST_PROTOCOL, type Semantics, semanticsOf } from "../../languages/plutus/versions.ts";
import { concreteEvaluator } from "../../src/analysis/replay.ts";
import { DiagnosticError } from "../../src/core/diagnostic.ts";
import type { Code } from "../../src/symeval/code.ts";
import { Eraser } from "../../src/symeval/erase.ts";
import { Meter } from "../../src/symeval/meter.ts";
import { printTargets } from "./print.ts";
import { codeText, readBack } from "./read-back.ts";

export interface Vector {
  readonly name: string;
  readonly uplc: string;
  /** A program, or one of the two kinds of failure. */
  readonly expected: string;
  readonly flat?: string;
}

export const INVALID = "parse/decode error";
const FAILURE = "evaluation failure";

const FILE = "plutus-conformance.jsonl";
const NEWEST = semanticsOf("V3", NEWEST_PROTOCOL);

/** None if the corpus lacks them. */
export function readVectors(corpus: string): Vector[] {
  const path = join(corpus, FILE);
  const lines = existsSync(path) ? readFileSync(path, "utf8").trim().split("\n") : [];
  return lines.map((line) => JSON.parse(line));
}

function compile(term: Uplc, semantics: Semantics): Code {
  return new Eraser(plutusBuiltins()).open("program", [], lowerUplc(term, semantics, "program"));
}

/** What a closed term evaluates to, as text, or `FAILURE`. */
function resultOf(term: Uplc, semantics: Semantics): string {
  const run = concreteEvaluator(new Meter(Number.POSITIVE_INFINITY));
  const code = compile(term, semantics);
  const { value, cuts } = run.path.isolate(run.pool.true, () => run.enter(code, [], [], undefined, undefined));
  if (cuts) return "cut off";
  return value ? readBack(run, value) : FAILURE;
}

export function actualResult({ name, uplc }: Vector): string {
  try {
    return resultOf(parseUplc({ path: name, text: uplc }).term, NEWEST);
  } catch (error) {
    if (error instanceof DiagnosticError) return INVALID;
    throw error;
  }
}

export function expectedResult({ name, expected }: Vector): string {
  const failure = [INVALID, FAILURE].find((words) => expected.startsWith(words));
  return failure ?? codeText(compile(parseUplc({ path: name, text: expected }).term, NEWEST));
}

export function printConformance(corpus: string): void {
  console.log("\n## Plutus conformance vectors\n");
  const vectors = readVectors(corpus);
  if (vectors.length === 0) {
    console.log(`skipped: the corpus has no ${FILE}`);
    return;
  }
  const started = performance.now();
  const wrong = vectors.filter((vector) => actualResult(vector) !== expectedResult(vector));
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  for (const { name } of wrong) console.log(`WRONG  ${name}`);
  const measured = `${vectors.length - wrong.length} of ${vectors.length}, in ${seconds} s`;
  const target = { wanted: "every vector gives the expected result", measured, isMet: wrong.length === 0 };
  printTargets([target], vectors.length, vectors.length);
  if (wrong.length > 0) process.exitCode = 1;
}
