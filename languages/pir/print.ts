import type { Concrete, TableRow } from "../../src/core/concrete.ts";
import type { Literal } from "../../src/core/term.ts";
import { quoteString } from "./syntax/strings.ts";
import { inOwnNames } from "./views/display.ts";
import { viewOf } from "./views/layout.ts";

type Constructed = Extract<Concrete, { kind: "construct" }>;

/** A value's text on one line, and how to break it when that does not fit. */
interface Layout {
  readonly flat: string;
  /** Whether it needs parentheses as a constructor's argument. */
  readonly compound?: boolean;
  readonly broken?: (place: Place) => string;
}

/** Where a text starts, and how many characters will follow its last line. */
interface Place {
  readonly column: number;
  readonly trailing: number;
  readonly width: number;
}

/** Pir text for the value. It is on one line unless a width is given. */
export function printValue(value: Concrete, width = Number.POSITIVE_INFINITY): string {
  return render(layOut(value), { column: 0, trailing: 0, width });
}

function render({ flat, broken }: Layout, place: Place): string {
  const { column, trailing, width } = place;
  // Past the right edge, breaking lines gains nothing.
  return !broken || column + flat.length + trailing <= width || column >= width ? flat : broken(place);
}

function layOut(value: Concrete): Layout {
  switch (value.kind) {
    case "omitted":
      return { flat: "_" };
    case "literal":
      return { flat: printLiteral(value.value), compound: typeof value.value === "bigint" && value.value < 0n };
    case "table":
      return table(value.rows, value.otherwise);
    case "construct": {
      const { variant, fields } = value;
      const view = viewOf(variant.datatype);
      if (view?.carrier === variant) return layOut(inOwnNames(view, fields[0]));
      if (variant.datatype.notation === "list") return list(value);
      if (variant.datatype.notation === "tuple") return sequence("(", fields.map(layOut), ")");
      return variant.fields[0]?.name ? record(value) : application(variant.name, fields.map(layOut));
    }
  }
}

function printLiteral(value: Literal): string {
  if (typeof value === "bigint") return String(value);
  if (typeof value === "boolean") return value ? "True" : "False";
  return typeof value === "string" ? quoteString(value) : `#"${Buffer.from(value).toString("hex")}"`;
}

function list(value: Constructed): Layout {
  const items: Layout[] = [];
  let rest: Concrete = value;
  for (; rest.kind === "construct" && rest.fields.length > 0; rest = rest.fields[1]) items.push(layOut(rest.fields[0]));
  return sequence("[", items, rest.kind === "omitted" ? ", ..]" : "]");
}

function record({ variant, fields }: Constructed): Layout {
  const shown = fields
    .map((value, index) => ({ name: variant.fields[index].name ?? "", value }))
    .filter(({ value }) => value.kind !== "omitted");
  if (shown.length === 0) return { flat: `${variant.name} { .. }`, compound: true };
  const values = shown.map(({ value }) => layOut(value));
  const withNames = (nameWidth: number): Layout[] =>
    shown.map(({ name }, index) => wrap(`${name.padEnd(nameWidth)} = `, values[index], ""));
  const [open, close] = [`${variant.name} { `, shown.length < fields.length ? ", .. }" : " }"];
  const aligned = (): Layout[] => withNames(Math.max(...shown.map(({ name }) => name.length)));
  const broken = (place: Place): string => stack(open, aligned(), ",", close, place);
  return { flat: sequence(open, withNames(0), close).flat, compound: true, broken };
}

function application(name: string, fields: readonly Layout[]): Layout {
  if (fields.length === 0) return { flat: name };
  const operands = fields.map((field) => (field.compound ? wrap("(", field, ")") : field));
  return { ...sequence(`${name} `, operands, "", ""), compound: true };
}

function table(rows: readonly TableRow[], otherwise: Concrete): Layout {
  if (rows.length === 0) return { ...wrap("\\_ -> ", layOut(otherwise), ""), compound: true };
  const arms = rows.map(({ argument, result }) => wrap(`${layOut(argument).flat} -> `, layOut(result), ""));
  const cases = sequence("\\x -> case x of { ", [...arms, wrap("_ -> ", layOut(otherwise), "")], " }", " ;");
  return { ...cases, compound: true };
}

function wrap(open: string, inner: Layout, close: string): Layout {
  const broken = (place: Place): string => stack(open, [inner], "", close, place);
  return { flat: open + inner.flat + close, broken };
}

function sequence(open: string, items: readonly Layout[], close: string, separator = ","): Layout {
  const flat = items.reduce((text, item, index) => text + (index > 0 ? `${separator} ` : "") + item.flat, open) + close;
  return { flat, broken: (place) => stack(open, items, separator, close, place) };
}

/** One item to a line, all aligned after the opening text. Single words fill their lines instead. */
function stack(open: string, items: readonly Layout[], separator: string, close: string, place: Place): string {
  const column = place.column + open.length;
  const fills = items.every((item) => !item.broken);
  let text = open;
  let used = column;
  for (const [index, item] of items.entries()) {
    const trailing = index === items.length - 1 ? close.length + place.trailing : separator.length;
    if (index > 0) {
      const sameLine = fills && used + separator.length + 1 + item.flat.length + trailing <= place.width;
      text += separator + (sameLine ? " " : `\n${" ".repeat(column)}`);
      used = sameLine ? used + separator.length + 1 : column;
    }
    text += render(item, { column, trailing, width: place.width });
    used += item.flat.length;
  }
  return text + close;
}
