import type { Row, ScriptRun, TransactionView } from "../analysis/result.ts";
import { printableLine } from "./escape.ts";
import { hang, lines, paragraphs } from "./layout.ts";
import { columns } from "./source-line.ts";

/** A script can trace without end. The last traces are those that say why it stopped. */
const MOST_TRACES = 12;
const LONGEST_TRACE = 200;

/** The sections, then the runs, then the bytes behind the names that matter. Plain text. */
export function renderTransaction({ sections, runs, names }: TransactionView): string {
  const legend = names.filter(({ matters }) => matters).map(({ name, hex }) => ({ cells: [name, hex], more: [] }));
  const closing = [
    { title: "runs", rows: runs.map(runRow) },
    { title: "hashes", rows: legend },
  ].filter(({ rows }) => rows.length > 0);
  const width = Math.max(...[...sections, ...closing].map(({ title }) => columns(printableLine(title))));
  const block = (part: TransactionView["sections"]): string =>
    lines(...part.map(({ title, rows }) => hang(padded(printableLine(title), width), aligned(rows))));
  return paragraphs(block(sections), block(closing));
}

/** Pir text, with its byte strings called what the transaction calls them. */
export function withShortNames(text: string, transaction: TransactionView | undefined): string {
  return text.replace(/#"([0-9a-f]+)"/g, (literal, hex: string) =>
    printableLine(transaction?.names.find((it) => it.hex === hex)?.name ?? literal),
  );
}

function runRow({ script, purpose, accepted, cpu, memory, traces }: ScriptRun): Row {
  const cost = `${cpu.toLocaleString("en-US")} cpu, ${memory.toLocaleString("en-US")} memory`;
  const earlier = traces.length > MOST_TRACES ? [`(${traces.length - MOST_TRACES} earlier traces)`] : [];
  const latest = traces
    .slice(-MOST_TRACES)
    .map((trace) => `trace: ${trace.slice(0, LONGEST_TRACE)}${trace.length > LONGEST_TRACE ? "…" : ""}`);
  return { cells: [purpose, script, `${accepted ? "accepts" : "fails"}, ${cost}`], more: [...earlier, ...latest] };
}

/** A row's last cell may be of any width: it does not push the others' columns. */
function aligned(rows: readonly Row[]): string {
  const leads = rows.map(({ cells }) => cells.slice(0, -1).map(printableLine));
  const widthOf = (index: number): number => Math.max(...leads.map((lead) => columns(lead[index] ?? "")));
  const shown = rows.map(({ cells, more }, at) => {
    const lead = leads[at].map((cell, index) => padded(cell, widthOf(index)));
    return hang(lead.join(""), [...cells.slice(-1), ...more].map(printableLine).join("\n"));
  });
  return lines(...shown);
}

function padded(cell: string, width: number): string {
  return cell + " ".repeat(width + 2 - columns(cell));
}
