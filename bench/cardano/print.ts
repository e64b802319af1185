/** Rows print as they finish, so the columns' widths are fixed beforehand. */
import { alignedTable } from "../../src/report/layout.ts";
import type { Outcome, Row, Target } from "./row.ts";

export interface RowPrinter {
  finished(outcome: Outcome): void;
  skipped(row: Row): void;
}

export function startTable(rows: readonly Row[]): RowPrinter {
  const width = Math.max(...rows.map(({ name }) => name.length));
  const print = (name: string, seconds: string, megabytes: string, status: string, remark: string): void =>
    console.log([name.padEnd(width), seconds.padStart(7), megabytes.padStart(5), status.padEnd(7), remark].join("  "));
  print("row", "seconds", "MB", "status", "verdicts");
  return {
    finished: ({ row, seconds, megabytes, status, remark }) =>
      print(row.name, seconds.toFixed(2), megabytes?.toFixed(0) ?? "", status, remark),
    skipped: ({ name, script }) => print(name, "", "", "skipped", `the corpus has no ${script}`),
  };
}

export function printTargets(targets: readonly Target[], ran: number, total: number): void {
  const lines = targets.map(({ wanted, measured, isMet }) => [isMet ? "met" : "NOT MET", wanted, `got ${measured}`]);
  console.log(`\n${ran < total ? `Only ${ran} of ${total} rows ran.\n` : ""}${alignedTable(lines)}`);
}
