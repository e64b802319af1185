import { isDeepStrictEqual } from "node:util";
import type { Concrete } from "../core/concrete.ts";
import type { Literal } from "../core/term.ts";
import { asData, fieldTypes, reduce, type Type } from "../core/type.ts";
import { type Datatypes, sizeOf } from "../symeval/datatypes.ts";

/** Where a part is: the input, then the index of each part on the way down. */
type Position = readonly number[];

interface Part {
  readonly position: Position;
  readonly value: Concrete;
  readonly type: Type;
}

type Change = readonly (readonly [Position, Concrete])[];

/** How many of the next integers one is tried together with. */
const PARTNERS = 3;

type Pass = (parts: readonly Part[], index: number, datatypes: Datatypes) => Iterable<Change>;

/** The work may run out, so those that gain most for it come first. */
const PASSES: readonly Pass[] = [
  structuralChanges,
  literalChanges(plainest),
  literalChanges(somewhatPlainer),
  pairedChanges,
];

/**
 * Makes inputs smaller and plainer for as long as `accepts` them, which it shows by returning those to go on with.
 * It stops early, with the best so far, once `accepts` returns nothing.
 */
export function shrink(
  datatypes: Datatypes,
  types: readonly Type[],
  start: readonly Concrete[],
  accepts: (values: readonly Concrete[]) => readonly Concrete[] | false | undefined,
): readonly Concrete[] {
  let best = start;
  for (let improved = true; improved; ) {
    improved = false;
    for (const changesAt of PASSES) {
      let parts = allParts(best, types);
      for (let index = 0; index < parts.length; index++) {
        for (const change of changesAt(parts, index, datatypes)) {
          const candidate = change.reduce((values, [position, value]) => replaceIn(values, position, value), best);
          const accepted = accepts(candidate);
          if (accepted === undefined) return best;
          if (!accepted) continue;
          [best, improved] = [accepted, true];
          parts = allParts(best, types);
          index--;
          break;
        }
      }
    }
  }
  return best;
}

/** Replaces a part by something with fewer parts, or as few and an earlier constructor. */
function* structuralChanges(parts: readonly Part[], index: number, datatypes: Datatypes): Iterable<Change> {
  const { position, value, type } = parts[index];
  if (value.kind === "table") {
    for (const row of value.rows) yield [[position, { ...value, rows: value.rows.filter((other) => other !== row) }]];
  }
  if (value.kind !== "construct") return;
  const size = sizeOf(value);
  // Equal parts may have to stay equal, as a redeemer does with its entry in the transaction.
  const twins = parts.filter((other) => same(other.value, value) && datatypes.key(other.type) === datatypes.key(type));
  for (const simplest of datatypes.simplestOfEach(type)) {
    if (sizeOf(simplest) > size || (sizeOf(simplest) === size && simplest.variant.tag >= value.variant.tag)) continue;
    yield [[position, simplest]];
    if (twins.length > 1 && twins[0] === parts[index]) yield twins.map((twin) => [twin.position, simplest]);
  }
  const key = datatypes.key(type);
  const nearestAlike = (part: Part): Part[] =>
    children(part).flatMap((child) => (datatypes.key(child.type) === key ? [child] : nearestAlike(child)));
  if (!datatypes.isRecursive(value.variant)) return;
  for (const inner of nearestAlike(parts[index])) yield [[position, inner.value]];
}

/** Replaces a literal by a plainer one: together with its equals, which may have to stay so, and then alone. */
function literalChanges(plainerThan: (literal: Literal) => Iterable<Literal>): Pass {
  return function* (parts, index) {
    const { position, value } = parts[index];
    if (value.kind !== "literal") return;
    const equals = parts.filter((other) => same(other.value, value));
    for (const plainer of plainerThan(value.value)) {
      const replacement: Concrete = { kind: "literal", value: plainer };
      if (equals.length > 1 && equals[0] === parts[index]) yield equals.map((part) => [part.position, replacement]);
      yield [[position, replacement]];
    }
  };
}

/** Moves an integer to zero while another keeps their sum, or their difference. */
function* pairedChanges(parts: readonly Part[], index: number): Iterable<Change> {
  const amountOf = ({ value }: Part): bigint =>
    value.kind === "literal" && typeof value.value === "bigint" ? value.value : 0n;
  const amount = amountOf(parts[index]);
  if (amount === 0n) return;
  const partners = parts.slice(index + 1).filter((part) => amountOf(part) !== 0n);
  for (const partner of partners.slice(0, PARTNERS)) {
    for (const moved of [amountOf(partner) + amount, amountOf(partner) - amount]) {
      yield [
        [parts[index].position, { kind: "literal", value: 0n }],
        [partner.position, { kind: "literal", value: moved }],
      ];
    }
  }
}

function* plainest(literal: Literal): Iterable<Literal> {
  if (typeof literal === "boolean") {
    if (literal) yield false;
  } else if (typeof literal === "string") {
    // A name reads better than the empty string.
    for (const name of "abcd") if (literal.length > 1 || name < literal) yield name;
  } else if (typeof literal === "bigint") {
    if (literal === 0n) return;
    yield 0n;
    if (literal < 0n) yield -literal;
    if (literal > 2n || literal < -2n) yield literal < 0n ? -1n : 1n;
  } else if (literal.length > 0) yield literal.subarray(0, 0);
}

function* somewhatPlainer(literal: Literal): Iterable<Literal> {
  if (typeof literal === "bigint") {
    for (let round = 10n; round < literal; round *= 10n) yield round;
    for (let step = literal / 2n; step !== 0n; step /= 2n) yield literal - step;
  } else if (literal instanceof Uint8Array) {
    for (let step = literal.length >> 1; step > 0; step >>= 1) yield literal.subarray(0, literal.length - step);
  }
}

function same(a: Concrete, b: Concrete): boolean {
  if (a.kind === "literal") return b.kind === "literal" && isDeepStrictEqual(a.value, b.value);
  return (
    a.kind === "construct" &&
    b.kind === "construct" &&
    a.variant === b.variant &&
    a.fields.every((field, at) => same(field, b.fields[at]))
  );
}

function allParts(values: readonly Concrete[], types: readonly Type[]): Part[] {
  const parts: Part[] = [];
  const visit = (part: Part): void => {
    parts.push(part);
    children(part).forEach(visit);
  };
  for (const [index, value] of values.entries()) visit({ position: [index], value, type: types[index] });
  return parts;
}

function children({ position, value, type }: Part): Part[] {
  const head = reduce(type);
  let types: readonly Type[] = [];
  if (value.kind === "construct") types = fieldTypes(value.variant, asData(head)?.typeArguments ?? []);
  if (value.kind === "table" && head.kind === "function")
    types = [...value.rows.flatMap(() => [head.from, head.to]), head.to];
  return partsOf(value).map((child, index) => ({ position: [...position, index], value: child, type: types[index] }));
}

function partsOf(value: Concrete): readonly Concrete[] {
  if (value.kind === "table") return [...value.rows.flatMap((row) => [row.argument, row.result]), value.otherwise];
  return value.kind === "construct" ? value.fields : [];
}

function replaceIn(values: readonly Concrete[], [index, ...rest]: Position, replacement: Concrete): Concrete[] {
  const value = values[index];
  if (rest.length === 0) return values.with(index, replacement);
  const parts = replaceIn(partsOf(value), rest, replacement);
  if (value.kind === "construct") return values.with(index, { ...value, fields: parts });
  const rows = Array.from({ length: (parts.length - 1) / 2 }, (_, row) => ({
    argument: parts[2 * row],
    result: parts[2 * row + 1],
  }));
  return values.with(index, { kind: "table", rows, otherwise: parts[parts.length - 1] });
}
