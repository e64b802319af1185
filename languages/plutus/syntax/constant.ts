import { compareBytes } from "../bytes.ts";

export type Data =
  | { readonly kind: "constr"; readonly tag: bigint; readonly fields: readonly Data[] }
  | { readonly kind: "map"; readonly entries: readonly (readonly [Data, Data])[] }
  | { readonly kind: "list"; readonly items: readonly Data[] }
  | { readonly kind: "integer"; readonly value: bigint }
  | { readonly kind: "bytes"; readonly value: Uint8Array };

export type Tokens = readonly (readonly [name: Uint8Array, quantity: bigint])[];

/** The builtin `value`. `valueProblem` states its invariants. */
export type Value = readonly (readonly [policy: Uint8Array, tokens: Tokens])[];

/**
 * A constant, to be read by its type. Unit is `null`; lists, arrays and pairs are arrays; a curve point is its
 * compressed bytes; a Miller loop result is its 576 bytes.
 */
export type Constant = bigint | Uint8Array | string | boolean | null | Data | readonly Constant[];

export type SimpleKind = "integer" | "bytes" | "string" | "unit" | "bool" | "data" | "value" | "g1" | "g2" | "mlResult";

/** `Leaf` lets a builtin's signature add type variables. */
export type ConstantType<Leaf = never> =
  | { readonly kind: SimpleKind }
  | { readonly kind: "list" | "array"; readonly element: ConstantType<Leaf> }
  | { readonly kind: "pair"; readonly first: ConstantType<Leaf>; readonly second: ConstantType<Leaf> }
  | Leaf;

export interface TypedConstant {
  readonly type: ConstantType;
  readonly value: Constant;
}

/** How a `value` is laid out, in every syntax and as a `Constant`. */
export const VALUE_LAYOUT: ConstantType = keyedByBytes(keyedByBytes({ kind: "integer" }));

function keyedByBytes(second: ConstantType): ConstantType {
  return { kind: "list", element: { kind: "pair", first: { kind: "bytes" }, second } };
}

/** Constants are read by recursion on their type. The ledger's own limit is far lower. */
export const MAX_TYPE_DEPTH = 256;

export const MAX_KEY_LENGTH = 32;
export const MIN_QUANTITY = -(2n ** 127n);
export const MAX_QUANTITY = 2n ** 127n - 1n;

function isQuantity(amount: bigint): boolean {
  return amount >= MIN_QUANTITY && amount <= MAX_QUANTITY;
}

/** Why nested lists are not a `value`, if they are not. */
export function valueProblem(value: Value): string | undefined {
  for (const entries of [value, ...value.map(([, tokens]) => tokens)]) {
    for (const [index, [key]] of entries.entries()) {
      if (key.length > MAX_KEY_LENGTH) return `a key is longer than ${MAX_KEY_LENGTH} bytes`;
      if (index > 0 && compareBytes(entries[index - 1][0], key) >= 0) return "its keys are not strictly ascending";
    }
  }
  for (const [, tokens] of value) {
    if (tokens.length === 0) return "a policy has no tokens";
    if (tokens.some(([, amount]) => amount === 0n)) return "a quantity is zero";
    if (tokens.some(([, amount]) => !isQuantity(amount))) return "a quantity does not fit 128 signed bits";
  }
  return undefined;
}
