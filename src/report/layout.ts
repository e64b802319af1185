import { columns } from "./source-line.ts";

export function indent(text: string, depth = 2): string {
  return text.replace(/^(?=.)/gm, " ".repeat(depth));
}

/** Puts text after a prefix, with its later lines under its first. */
export function hang(prefix: string, text: string): string {
  return prefix + text.replaceAll("\n", `\n${" ".repeat(columns(prefix))}`);
}

/** Something that may be absent, written as `condition && text`. */
export type Optional = string | false | undefined;

export function lines(...parts: readonly Optional[]): string {
  return parts.filter(Boolean).join("\n");
}

export function paragraphs(...parts: readonly Optional[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export type Table = readonly (readonly (string | number)[])[];

/** Aligns the rows under the first. A column of numbers is aligned on the right. */
export function alignedTable(rows: Table): string {
  const layout = (rows[0] ?? []).map((_, index) => ({
    width: rows.reduce((width, row) => Math.max(width, columns(String(row[index]))), 0),
    isNumeric: rows.some((row) => /^[\d.]+$/.test(String(row[index]))),
  }));
  const pad = (cell: string | number, index: number): string => {
    const padding = " ".repeat(layout[index].width - columns(String(cell)));
    return layout[index].isNumeric ? padding + cell : cell + padding;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
