import type { Span } from "../core/source.ts";
import type { Constructor } from "../core/type.ts";
import type { Scalar, ScalarSort } from "../smt/formula.ts";
import type { Primitive } from "./primitive.ts";

/** The body of a function, a `delay` or a thunk, with types erased. */
export interface Code {
  readonly id: number;
  /** The definition that it is part of. */
  readonly name: string;
  /** 0 for a `delay` or a thunk. */
  readonly arity: number;
  /** Where each variable that it captures lives in the enclosing code. Only these take part in a merge. */
  readonly captures: readonly Address[];
  /** Whether a loop can pass through it. Such calls are counted, bounded and remembered. */
  readonly mayRecur: boolean;
  readonly compiled?: boolean;
  readonly body: Node;
}

/** A parameter or local variable by its index, or a captured one by the complement of its index. */
export type Address = number;

export interface Global {
  /** It has nothing to capture. */
  erased(): Abstraction;
}

export enum Form {
  Variable,
  Global,
  Literal,
  Lambda,
  Suspend,
  Apply,
  Force,
  Primitive,
  Let,
  LetRec,
  Construct,
  Match,
  If,
  Fail,
}

export interface Case {
  readonly tag: number;
  /** The first of the locals that receive the fields, and how many there are. */
  readonly slot: number;
  readonly arity: number;
  readonly body: Node;
}

export type Abstraction =
  | { readonly form: Form.Lambda; readonly code: Code }
  /** `shortcut` computes the same value in place. It is safe once all that it captures are plain scalars. */
  | { readonly form: Form.Suspend; readonly code: Code; readonly shortcut?: Node };

export type Node =
  | Abstraction
  /** Where `held` is set, a deferred value is passed on instead of computed. */
  | { readonly form: Form.Variable; readonly address: Address; readonly held: boolean }
  | { readonly form: Form.Global; readonly global: Global; readonly held: boolean }
  | { readonly form: Form.Literal; readonly sort: ScalarSort; readonly value: Scalar }
  | { readonly form: Form.Apply; readonly fn: Node; readonly args: readonly Node[] }
  | { readonly form: Form.Force; readonly body: Node }
  | {
      readonly form: Form.Primitive;
      readonly primitive: Primitive;
      readonly args: readonly Node[];
      readonly span?: Span;
    }
  | { readonly form: Form.Let; readonly slot: number; readonly value: Node; readonly body: Node }
  | { readonly form: Form.LetRec; readonly slot: number; readonly values: readonly Abstraction[]; readonly body: Node }
  | { readonly form: Form.Construct; readonly variant: Constructor; readonly fields: readonly Node[] }
  | { readonly form: Form.Match; readonly scrutinee: Node; readonly cases: readonly Case[]; readonly otherwise?: Node }
  | { readonly form: Form.If; readonly condition: Node; readonly yes: Node; readonly no: Node }
  | { readonly form: Form.Fail; readonly message: string; readonly span?: Span };
