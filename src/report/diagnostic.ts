import type { Diagnostic, Label } from "../core/diagnostic.ts";
import { printable } from "./escape.ts";
import { hang, indent, lines } from "./layout.ts";
import { location, markedLine } from "./source-line.ts";
import { PLAIN, type Style } from "./style.ts";

export function renderDiagnostic({ message, labels, help }: Diagnostic, style: Style = PLAIN): string {
  const gutter = Math.max(...labels.map(({ at }) => String(at.line).length));
  return lines(
    `${style.bold(style.red("error:"))} ${indent(printable(message), 7).trimStart()}`,
    ...labels.map((label) => renderLabel(label, gutter, style)),
    help && hang("  help: ", printable(help)),
  );
}

function renderLabel({ at, text }: Label, gutter: number, style: Style): string {
  const line = markedLine(at);
  const margin = " ".repeat(gutter + 2);
  const carets = "^".repeat(line.width) + (text ? ` ${printable(text)}` : "");
  return lines(
    `${margin} ${style.dim("┌─")} ${location(at)}:${at.column}`,
    `${style.dim(`  ${String(at.line).padStart(gutter)} │`)} ${line.text}`,
    `${margin} ${style.dim("│")} ${" ".repeat(line.offset)}${style.red(carets)}`,
  );
}
