import {
  type DatatypeSort,
  type Formula,
  Op,
  type ScalarSort,
  type Selector,
  type Sort,
  type SortConstructor,
} from "./formula.ts";

/**
 * No text of the user's reaches a solver. Strings are only compared, so each is a number. A byte string is two terms:
 * its length, and its rank, which is the fraction that its bytes spell after the point. Ranks, with lengths to break
 * ties, are in lexicographic order.
 */
const SCALAR_SORTS: Record<ScalarSort, readonly string[]> = {
  Bool: ["Bool"],
  Int: ["Int"],
  String: ["Int"],
  Bytes: ["Real", "Int"],
};

/** The SMT-LIB sort of each term that stands for a value of this sort. */
export function sortNames(sort: Sort): readonly string[] {
  return typeof sort === "string" ? SCALAR_SORTS[sort] : [sort.name];
}

/** The name for the length that goes with a rank. */
export function lengthName(name: string): string {
  return `${name}_length`;
}

export function constructorName({ sort, variant }: SortConstructor): string {
  return `${sort.name}_${variant.tag}`;
}

export function selectorName({ owner, index }: Selector): string {
  return `${constructorName(owner)}_${index}`;
}

export function integerText(value: bigint): string {
  return value < 0n ? `(- ${-value})` : `${value}`;
}

export function rankText(hex: string): string {
  const digits = hex.replace(/0+$/, "");
  return digits === "" ? "0.0" : `(/ ${BigInt(`0x${digits}`)}.0 ${16n ** BigInt(digits.length)}.0)`;
}

export function application(name: string, operands: readonly string[]): string {
  return operands.length === 0 ? name : `(${name} ${operands.join(" ")})`;
}

/** Declares these sorts, and those that their fields have. */
export function declareDatatypes(used: Iterable<DatatypeSort>): string[] {
  const sorts = new Set(used);
  for (const { constructors } of sorts) {
    for (const { sort } of constructors.flatMap(({ selectors }) => selectors))
      if (typeof sort !== "string") sorts.add(sort);
  }
  if (sorts.size === 0) return [];
  const fields = (field: Selector): string[] =>
    sortNames(field.sort).map(
      (sort, part) => `(${part === 0 ? selectorName(field) : lengthName(selectorName(field))} ${sort})`,
    );
  const declare = (owner: SortConstructor): string =>
    `(${[constructorName(owner), ...owner.selectors.flatMap(fields)].join(" ")})`;
  const names = [...sorts].map(({ name }) => `(${name} 0)`);
  const bodies = [...sorts].map(({ constructors }) => `(${constructors.map(declare).join(" ")})`);
  return [`(declare-datatypes (${names.join(" ")}) (${bodies.join(" ")}))`];
}

export function comparesBytes({ op, operands }: Formula): boolean {
  return (op === Op.Equal || op === Op.Less) && operands[0].sort === "Bytes";
}
