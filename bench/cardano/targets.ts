import { median } from "../measure.ts";
import type { Outcome, Row, Target } from "./row.ts";

export function countOk(outcomes: readonly Outcome[]): number {
  return outcomes.filter(({ status }) => status === "ok").length;
}

export function atLeast(what: string, count: number, least: number, total: number): Target {
  const wanted = `${what}: ${least === total ? "all" : `at least ${least} of`} ${total}`;
  return { wanted, measured: `${count}`, isMet: count >= least };
}

export function allRight(rows: readonly Row[], outcomes: readonly Outcome[]): Target {
  return atLeast("rows as labelled", countOk(outcomes), rows.length, rows.length);
}

export function under(what: string, seconds: number | undefined, limit: number): Target {
  const measured = seconds === undefined ? "not run" : `${seconds.toFixed(2)} s`;
  return { wanted: `${what}: under ${limit} s`, measured, isMet: seconds !== undefined && seconds < limit };
}

export function medianUnder(outcomes: readonly Outcome[], limit: number): Target {
  return under("median", median(outcomes.map(({ seconds }) => seconds)), limit);
}
