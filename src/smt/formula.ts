import type { Constructor } from "../core/type.ts";
import type { Operation } from "./operation.ts";

export type ScalarSort = "Bool" | "Int" | "String" | "Bytes";

/** A datatype that the solver knows, for values that have no known shape. Compared by identity. */
export interface DatatypeSort {
  readonly name: string;
  readonly constructors: SortConstructor[];
}

export interface SortConstructor {
  readonly sort: DatatypeSort;
  readonly variant: Constructor;
  readonly selectors: Selector[];
}

export interface Selector {
  readonly owner: SortConstructor;
  readonly index: number;
  readonly sort: Sort;
  /** For an integer field that is never negative in a variable. */
  readonly natural: boolean;
}

export type Sort = ScalarSort | DatatypeSort;

export enum Op {
  Constant,
  Variable,
  Not,
  And,
  Ite,
  Equal,
  /** On integers, or on byte strings in lexicographic order. */
  Less,
  Add,
  Multiply,
  /** Euclidean, as in SMT-LIB, and 0 for a zero divisor. */
  Divide,
  Modulo,
  Length,
  /** The big-endian number that a byte string spells, if it has the length that the second operand gives. */
  Magnitude,
  Construct,
  Test,
  Select,
  Apply,
}

/** A constant's value. A byte string is lower-case hex, which sorts as its bytes do. */
export type Scalar = boolean | bigint | string;

/** What a node constructs, tests, selects or applies. For a byte-string variable, the length that it is known to have. */
export type Head = SortConstructor | Selector | Operation | number;

/** An interned node: within one `Pool`, equal structure is the same object. Only the pool builds them. */
export class Formula {
  readonly id: number;
  readonly op: Op;
  readonly sort: Sort;
  readonly operands: readonly Formula[];
  /** Defined exactly for scalar constants. */
  readonly value: Scalar | undefined;
  readonly head: Head | undefined;
  /** Whether it is a constant, or constructed from nothing else. */
  readonly ground: boolean;
  /** For a constant, or a tree of `ite`s over constants: a bound on how many leaves it has. Otherwise 0. */
  readonly constantLeaves: number;

  constructor(id: number, op: Op, sort: Sort, operands: readonly Formula[], value?: Scalar, head?: Head) {
    this.id = id;
    this.op = op;
    this.sort = sort;
    this.operands = operands;
    this.value = value;
    this.head = head;
    this.ground = op === Op.Constant || (op === Op.Construct && operands.every((operand) => operand.ground));
    this.constantLeaves = op === Op.Constant ? 1 : op === Op.Ite ? leavesOf(operands[1], operands[2]) : 0;
  }
}

function leavesOf(yes: Formula, no: Formula): number {
  return yes.constantLeaves > 0 && no.constantLeaves > 0 ? yes.constantLeaves + no.constantLeaves : 0;
}

export function toHex(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("hex");
}

export function fromHex(hex: string): Uint8Array {
  return new Uint8Array(Buffer.from(hex, "hex"));
}
