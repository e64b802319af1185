import type { Violation } from "../analysis/result.ts";
import type { Excerpt } from "../core/source.ts";
import { printable } from "./escape.ts";
import { hang, indent, lines, paragraphs } from "./layout.ts";
import { columns, excerptText, location, markedLine, shown } from "./source-line.ts";

type Part = Violation["parts"][number];

/** Past this, values are listed by their expression, since a pointer would push them off the screen. */
const LONGEST_POINTED_LINE = 90;
const LONGEST_QUOTED_SOURCE = 400;

/** The broken clause with the values of its parts, and the place where evaluation failed. Plain text. */
export function renderViolation({ clause, parts, failure }: Violation): string {
  return paragraphs(
    clause && hang(`${location(clause)}   `, explainClause(clause, parts)),
    failure && (failure.at ? explainFailure(failure.at, failure.message) : `Failure: ${printable(failure.message)}`),
  );
}

function explainClause(clause: Excerpt, parts: readonly Part[]): string {
  const isOnItsLine = ({ at }: Part): boolean => at.file === clause.file && at.line === clause.line;
  const fits = !clause.text.includes("\n") && clause.text.trim().length <= LONGEST_POINTED_LINE;
  if (fits && parts.every(isOnItsLine)) {
    const margin = clause.text.search(/\S/);
    const offsetOf = ({ at }: Part): number => columns(shown(clause.text.slice(margin, at.column - 1)));
    const pointers = parts.map((part) => ({ offset: offsetOf(part), value: printable(part.value) }));
    return lines(shown(clause.text.trim()), ...pointAt(pointers.toSorted((a, b) => a.offset - b.offset)));
  }
  const listed = parts.map(({ at, value }) => lines(quoted(at), indent(hang("└─ ", printable(value)))));
  return lines(quoted(clause), ...listed.map((text) => indent(text)));
}

/** The rightmost value comes first, so that no value crosses the line that leads down to another. */
function pointAt(pointers: readonly { readonly offset: number; readonly value: string }[]): string[] {
  return pointers.toReversed().map(({ offset, value }) => {
    const isStem = (column: number): boolean => pointers.some((other) => other.offset === column);
    const stems = Array.from({ length: offset }, (_, column) => (isStem(column) ? "│" : " ")).join("");
    return hang("└─ ", value).replace(/^/gm, stems);
  });
}

function quoted(at: Excerpt): string {
  const text = excerptText(at);
  return shown(text.slice(0, LONGEST_QUOTED_SOURCE)) + (text.length > LONGEST_QUOTED_SOURCE ? "…" : "");
}

function explainFailure(at: Excerpt, message: string): string {
  const { text, offset } = markedLine(at);
  const margin = Math.min(offset, text.length - text.trimStart().length);
  const pointer = pointAt([{ offset: offset - margin, value: `fails: ${printable(message)}` }]);
  return hang(`${location(at)}   `, lines(text.slice(margin), ...pointer));
}
