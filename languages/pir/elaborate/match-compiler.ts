/**
 * Compiles nested patterns to flat matches that fall through to the next arms (Wadler's scheme). No test and no arm is
 * ever copied, so the term is linear in the patterns, and a value is forced only as far as they need, left to right.
 */
import type { Span } from "../../../src/core/source.ts";
import { type Binder, literalType, type MatchArm, type Term } from "../../../src/core/term.ts";
import type { Type } from "../../../src/core/type.ts";
import type { Typed } from "../module.ts";
import { matchValue } from "../views/forms.ts";
import { viewOf } from "../views/layout.ts";
import { binary, bind, branch, fieldBinders, fill, literal, placeholder, variable } from "./build.ts";
import type { ConstructorShape, Shape } from "./patterns.ts";

export interface Row {
  readonly shapes: readonly Shape[];
  readonly body: Term;
}

/** Gives a term for one more use of a value. */
type Use = () => Term;

interface Match {
  readonly type: Type;
  readonly span: Span;
  /** The fallback after the last row. */
  readonly noArm: Use;
}

/** The rows must cover every value. */
export function compileMatch(subject: Typed, rows: readonly Row[], { type, span }: Omit<Match, "noArm">): Term {
  const noArm: Use = () => ({ kind: "fail", type, message: "no arm matches", span });
  return share(subject, (use) => compile([use], rows, noArm, { type, span, noArm }));
}

/** Binds the value only if `body` uses it more than once. */
function share({ term, type }: Typed, body: (use: Use) => Term): Term {
  if (term.kind === "variable" || term.kind === "literal") return body(() => term);
  const binder = { name: "_", type };
  const uses: Term[] = [];
  const result = body(() => uses[uses.push(placeholder()) - 1]);
  // A term that is itself waiting to be filled cannot be copied yet.
  const inline = uses.length === 1 && term.kind !== undefined;
  for (const use of uses) fill(use, inline ? term : variable(binder));
  return inline || uses.length === 0 ? result : bind(binder, term, result);
}

function compile(subjects: readonly Use[], rows: readonly Row[], fallback: Use, match: Match): Term {
  if (subjects.length === 0) return rows[0].body;
  const runs = splitRuns(rows);
  const last = compileRun(subjects, runs[runs.length - 1], fallback, match);
  return runs
    .slice(0, -1)
    .reduceRight(
      (term, run) => share({ term, type: match.type }, (next) => compileRun(subjects, run, next, match)),
      last,
    );
}

/** Consecutive rows that start with the same sort of pattern. */
function splitRuns(rows: readonly Row[]): Row[][] {
  const runs: Row[][] = [];
  for (const row of rows) {
    const run = runs.at(-1);
    if (run?.[0].shapes[0].kind === row.shapes[0].kind) run.push(row);
    else runs.push([row]);
  }
  return runs;
}

function compileRun([subject, ...others]: readonly Use[], rows: readonly Row[], fallback: Use, match: Match): Term {
  const [first] = rows[0].shapes;
  const proceed = (group: readonly Row[], fields: readonly Use[] = []): Term => {
    const rest = group.map((row) => consume(row, subject));
    return compile([...fields, ...others], rest, fallback, match);
  };
  if (first.kind === "any") return proceed(rows);
  const groups = groupByTest(rows);
  if (first.kind === "construct") {
    const arms = groups.map((group) => constructorArm(group, proceed)).sort((a, b) => a.tag - b.tag);
    const { datatype } = first.variant;
    // A view may have a tag that its type does not declare.
    const isOpen = arms.length < datatype.constructors.length || (viewOf(datatype) && fallback !== match.noArm);
    const otherwise = isOpen ? fallback() : undefined;
    return matchValue(datatype, { scrutinee: subject(), arms, otherwise, type: match.type, span: match.span });
  }
  if (typeof first.value === "boolean") {
    const [taken, other] = [proceed(groups[0]), groups.length > 1 ? proceed(groups[1]) : fallback()];
    return first.value ? branch(subject(), taken, other, match.span) : branch(subject(), other, taken, match.span);
  }
  return groups.reduceRight((no, group) => {
    const { value } = group[0].shapes[0] as typeof first;
    const test = binary("==", subject(), literal(value), match.span, [literalType(value)]);
    return branch(test, proceed(group), no, match.span);
  }, fallback());
}

function groupByTest(rows: readonly Row[]): Row[][] {
  const groups = new Map<unknown, Row[]>();
  for (const row of rows) {
    const [shape] = row.shapes;
    const key = shape.kind === "literal" ? String(shape.value) : (shape as ConstructorShape).variant;
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return [...groups.values()];
}

/** A field takes the user's name for it, from the first row that gives one. */
function constructorArm(rows: readonly Row[], proceed: (rows: readonly Row[], fields: Use[]) => Term): MatchArm {
  const shapes = rows.map((row) => row.shapes[0] as ConstructorShape);
  const [{ variant, typeArguments }] = shapes;
  const fields = fieldBinders(variant, typeArguments).map((unnamed, index) => {
    return shapes.map((shape) => binderOf(shape.fields[index])).find((binder) => binder) ?? unnamed;
  });
  const uses = fields.map((binder) => () => variable(binder));
  return { tag: variant.tag, fields, body: proceed(rows, uses) };
}

function binderOf(shape: Shape): Binder | undefined {
  return shape.kind === "any" ? shape.binder : undefined;
}

/** The row once its first pattern has matched. */
function consume({ shapes: [first, ...rest], body }: Row, subject: Use): Row {
  if (first.kind === "construct") return { shapes: [...first.fields, ...rest], body };
  const binder = binderOf(first);
  if (!binder) return { shapes: rest, body };
  const value = subject();
  return {
    shapes: rest,
    body: value.kind === "variable" && value.binder === binder ? body : bind(binder, value, body),
  };
}
