import type { Span } from "../../../src/core/source.ts";
import type { Kind } from "../../../src/core/type.ts";
import type { TypedConstant } from "../syntax/constant.ts";

// Plutus IR as either syntax gives it, with names unresolved. A span is the first token of its node.

export interface TypeDeclaration {
  readonly name: string;
  readonly kind: Kind;
}

export interface Declaration {
  readonly name: string;
  readonly type: IrType;
  readonly span: Span;
}

export type IrType =
  | { readonly kind: "name" | "builtin"; readonly name: string; readonly span: Span }
  | { readonly kind: "function"; readonly from: IrType; readonly to: IrType }
  | { readonly kind: "forall" | "lambda"; readonly variable: TypeDeclaration; readonly body: IrType }
  | { readonly kind: "apply"; readonly fn: IrType; readonly argument: IrType; readonly span: Span }
  | { readonly kind: "fix"; readonly functor: IrType; readonly argument: IrType; readonly span: Span }
  | { readonly kind: "sum"; readonly alternatives: readonly (readonly IrType[])[] };

export interface TermBinding extends Declaration {
  readonly kind: "term";
  readonly strict: boolean;
  readonly value: IrTerm;
}

export interface DatatypeBinding {
  readonly kind: "datatype";
  readonly name: string;
  readonly parameters: readonly TypeDeclaration[];
  readonly matcher: string;
  readonly constructors: readonly Declaration[];
  readonly span: Span;
}

export type IrBinding =
  TermBinding | DatatypeBinding | { readonly kind: "type"; readonly name: string; readonly value: IrType };

export type IrArgument =
  { readonly kind: "term"; readonly term: IrTerm } | { readonly kind: "type"; readonly type: IrType };

export type IrTerm = { readonly span: Span } & (
  | { readonly kind: "name" | "builtin"; readonly name: string }
  | ({ readonly kind: "constant" } & TypedConstant)
  /** The readable syntax leaves out the types of list and pair constants. */
  | { readonly kind: "list" | "pair"; readonly items: readonly IrTerm[] }
  | { readonly kind: "lambda"; readonly variable: Declaration; readonly body: IrTerm }
  | { readonly kind: "typeLambda"; readonly variable: TypeDeclaration; readonly body: IrTerm }
  /** `head` is not itself a call. */
  | { readonly kind: "call"; readonly head: IrTerm; readonly args: readonly IrArgument[] }
  | {
      readonly kind: "let";
      readonly recursive: boolean;
      readonly bindings: readonly IrBinding[];
      readonly body: IrTerm;
    }
  /** `type` is the `ifix` that it builds. */
  | { readonly kind: "wrap"; readonly type: IrType; readonly body: IrTerm }
  | { readonly kind: "unwrap"; readonly body: IrTerm }
  | { readonly kind: "error"; readonly type: IrType }
  | { readonly kind: "constr"; readonly type: IrType; readonly tag: bigint; readonly fields: readonly IrTerm[] }
  | { readonly kind: "case"; readonly type: IrType; readonly scrutinee: IrTerm; readonly branches: readonly IrTerm[] }
);

export type IrTermOf<K extends IrTerm["kind"]> = IrTerm & { readonly kind: K };

export function call(fn: IrTerm, args: readonly IrArgument[]): IrTerm {
  if (args.length === 0) return fn;
  return fn.kind === "call" ? { ...fn, args: [...fn.args, ...args] } : { kind: "call", head: fn, args, span: fn.span };
}

export function applyType(fn: IrType, args: readonly IrType[], span: Span): IrType {
  return args.reduce((applied, argument) => ({ kind: "apply", fn: applied, argument, span }), fn);
}
