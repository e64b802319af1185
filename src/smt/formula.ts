export type Sort = "Bool" | "Int" | "String" | "Bytes";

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
}

/** A constant's value. A byte string is lower-case hex, which sorts as its bytes do. */
export type Scalar = boolean | bigint | string;

/** An interned node: within one `Pool`, equal structure is the same object. Only the pool builds them. */
export class Formula {
  readonly id: number;
  readonly op: Op;
  readonly sort: Sort;
  readonly operands: readonly Formula[];
  /** Defined exactly for constants. */
  readonly value: Scalar | undefined;
  /** For a constant, or a tree of `ite`s over constants: a bound on how many leaves it has. Otherwise 0. */
  readonly constantLeaves: number;

  constructor(id: number, op: Op, sort: Sort, operands: readonly Formula[], value?: Scalar) {
    this.id = id;
    this.op = op;
    this.sort = sort;
    this.operands = operands;
    this.value = value;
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
