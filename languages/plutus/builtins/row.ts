import type { Formula } from "../../../src/smt/formula.ts";
import type { Operation } from "../../../src/smt/operation.ts";
import type { Pool } from "../../../src/smt/pool.ts";
import type { Evaluator } from "../../../src/symeval/evaluator.ts";
import type { Value as Symbolic } from "../../../src/symeval/value.ts";
import type { Constant, ConstantType, Data, Value } from "../syntax/constant.ts";
import type { Availability, Semantics } from "../versions.ts";

/** The type variable that a builtin's `index`-th force instantiates. On its own it takes any term, not only a constant. */
export interface SignatureVariable {
  readonly kind: "variable";
  readonly index: number;
}

export type SignatureType = ConstantType<SignatureVariable>;

/** Inclusive bounds on an integer, or on the length of a byte string. A call outside them fails. */
export interface Limit {
  readonly min: bigint;
  readonly max: bigint;
  /** Whether the bounds hold under every semantics, or only under a `capped` one. */
  readonly always: boolean;
}

export type Parameter = SignatureType & { readonly limit?: Limit };

export class Failure {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

export interface BuiltinRow {
  readonly name: string;
  /** Its number in the flat encoding. */
  readonly tag: number;
  readonly since: Availability;
  readonly forces: number;
  readonly parameters: readonly Parameter[];
  readonly result: SignatureType;
  /** Takes constants of the parameters' types, and checks their limits. */
  readonly concrete?: (args: readonly Constant[], semantics: Semantics) => Constant | Failure;
  /** What the solver may know of `concrete`. Without it, even whether a call succeeds is learned from models. */
  readonly symbolic?: Knowledge & {
    /** When a call within the limits succeeds, or nothing to leave that to `domain`. Always, if absent. */
    requires?(pool: Pool, operands: readonly Formula[], semantics: Semantics): Formula | undefined;
  };
  /** What the solver may know of whether a call succeeds, where `symbolic` does not say. */
  readonly domain?: Knowledge;
  /** One meaning for constants and symbols alike. */
  readonly meaning?: Meaning;
}

type Knowledge = Omit<Operation, "name" | "result" | "evaluate">;

/** `call` applies the `concrete` and `symbolic` of a builtin, by name. */
export type Meaning = (
  args: readonly Symbolic[],
  run: Evaluator,
  call: (name: string, args: readonly Symbolic[]) => Formula,
) => Symbolic;

/** A parameter or result whose constants are `T`s. `T` exists only so that the compiler checks each meaning. */
export type Sort<T> = Parameter & { readonly constants?: T };

type Arguments<Sorts> = { -readonly [Index in keyof Sorts]: Sorts[Index] extends { constants?: infer T } ? T : never };

export function row<const Sorts extends readonly Sort<Constant>[], Result extends Constant>(
  name: string,
  tag: number,
  since: Availability,
  parameters: Sorts,
  result: Sort<Result>,
  meaning?: (args: Arguments<Sorts>, semantics: Semantics) => NoInfer<Result> | Failure,
): BuiltinRow {
  const signature = { name, tag, since, forces: Math.max(...parameters.map(variableCount)), parameters, result };
  if (!meaning) return signature;
  return {
    ...signature,
    concrete: (args, semantics) =>
      limitFailure(parameters, args, semantics) ?? meaning(args as Arguments<Sorts>, semantics),
  };
}

function variableCount(type: SignatureType): number {
  if (type.kind === "variable") return type.index + 1;
  if (type.kind === "pair") return Math.max(variableCount(type.first), variableCount(type.second));
  return "element" in type ? variableCount(type.element) : 0;
}

export function limitOf({ limit }: Parameter, semantics: Semantics): Limit | undefined {
  return limit?.always || semantics.capped ? limit : undefined;
}

function limitFailure(
  parameters: readonly Parameter[],
  args: readonly Constant[],
  semantics: Semantics,
): Failure | undefined {
  for (const [index, parameter] of parameters.entries()) {
    const limit = limitOf(parameter, semantics);
    if (!limit) continue;
    const argument = args[index] as bigint | Uint8Array;
    const size = typeof argument === "bigint" ? argument : argument.length;
    if (size < limit.min || size > limit.max) {
      return new Failure(
        `argument ${index + 1} ${typeof argument === "bigint" ? "is out of range" : "has the wrong length"}`,
      );
    }
  }
  return undefined;
}

export const INTEGER: Sort<bigint> = { kind: "integer" };
export const BYTES: Sort<Uint8Array> = { kind: "bytes" };
export const STRING: Sort<string> = { kind: "string" };
export const UNIT: Sort<null> = { kind: "unit" };
export const BOOL: Sort<boolean> = { kind: "bool" };
export const DATA: Sort<Data> = { kind: "data" };
export const VALUE: Sort<Value> = { kind: "value" };

export function listOf<T>(element: Sort<T>): Sort<readonly T[]> {
  return { kind: "list", element };
}

export function between<T>(sort: Sort<T>, min: bigint, max: bigint): Sort<T> {
  return { ...sort, limit: { min, max, always: true } };
}

export function signed(bits: bigint): Sort<bigint> {
  return between(INTEGER, -(1n << (bits - 1n)), (1n << (bits - 1n)) - 1n);
}

/** The same limit, but only under a `capped` semantics. */
export function capped<T>(sort: Sort<T>): Sort<T> {
  return { ...sort, limit: sort.limit && { ...sort.limit, always: false } };
}

export const INT64 = signed(64n);
export const CAPPED_INTEGER = capped(signed(262_144n));
export const CAPPED_BYTES = capped(between(BYTES, 0n, 65_536n));

/** Builtins arrived in batches. */
export const Since = {
  launch: { V1: 5, V2: 7, V3: 9 },
  serialise: { V1: 11, V2: 7, V3: 9 },
  secp256k1: { V1: 11, V2: 8, V3: 9 },
  conversions: { V1: 11, V2: 10, V3: 9 },
  chang: { V1: 11, V2: 11, V3: 9 },
  plomin: { V1: 11, V2: 11, V3: 10 },
  vanRossem: { V1: 11, V2: 11, V3: 11 },
  never: {},
} as const satisfies Record<string, Availability>;
