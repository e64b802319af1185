import type { Concrete } from "../../../src/core/concrete.ts";
import { ANYTHING, type Shape } from "./patterns.ts";

type Row = readonly Shape[];

const OMITTED: Concrete = { kind: "omitted" };

/** One way to build a value of a column's type. */
interface Alternative {
  readonly arity: number;
  matches(shape: Shape): boolean;
  build(fields: readonly Concrete[]): Concrete;
}

/** Values, one for each of `width` columns, that no row matches (Maranget, "Warnings for pattern matching"). */
export function uncovered(rows: readonly Row[], width: number): Concrete[] | undefined {
  if (rows.length === 0) return new Array(width).fill(OMITTED);
  if (rows.some((row) => row.every((shape) => shape.kind === "any"))) return undefined;
  const column = rows.map((row) => row[0]);
  const alternatives = alternativesOf(column);
  const absent = alternatives?.find((alternative) => !column.some(alternative.matches));
  if (!alternatives || absent) {
    const open = rows.filter(([first]) => first.kind === "any").map((row) => row.slice(1));
    const rest = uncovered(open, width - 1);
    return rest && [absent ? absent.build(new Array(absent.arity).fill(OMITTED)) : OMITTED, ...rest];
  }
  for (const { arity, matches, build } of alternatives) {
    const narrowed = rows
      .filter(([first]) => first.kind === "any" || matches(first))
      .map(([first, ...rest]) => [
        ...(first.kind === "construct" ? first.fields : new Array(arity).fill(ANYTHING)),
        ...rest,
      ]);
    const values = uncovered(narrowed, arity + width - 1);
    if (values) return [build(values.slice(0, arity)), ...values.slice(arity)];
  }
  return undefined;
}

/** Nothing when the column tests nothing, or its type has too many values to list. */
function alternativesOf(column: readonly Shape[]): Alternative[] | undefined {
  const test = column.find((shape) => shape.kind !== "any");
  if (test?.kind === "construct") {
    return test.variant.datatype.constructors.map((variant) => ({
      arity: variant.fields.length,
      matches: (shape) => shape.kind === "construct" && shape.variant === variant,
      build: (fields) => ({ kind: "construct", variant, fields }),
    }));
  }
  if (typeof test?.value !== "boolean") return undefined;
  return [true, false].map((value) => ({
    arity: 0,
    matches: (shape) => shape.kind === "literal" && shape.value === value,
    build: () => ({ kind: "literal", value }),
  }));
}
