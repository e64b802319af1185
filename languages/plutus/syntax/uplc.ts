import type { TypedConstant } from "./constant.ts";

/** A term of Untyped Plutus Core. Both readers give closed terms only. */
export type Uplc =
  /** A de Bruijn index: 1 is the nearest enclosing lambda. */
  | { readonly kind: "variable"; readonly index: number }
  | { readonly kind: "lambda"; readonly body: Uplc }
  | { readonly kind: "apply"; readonly fn: Uplc; readonly argument: Uplc }
  | { readonly kind: "delay"; readonly body: Uplc }
  | { readonly kind: "force"; readonly body: Uplc }
  | UplcConstant
  | { readonly kind: "builtin"; readonly name: string }
  | { readonly kind: "error" }
  | { readonly kind: "constr"; readonly tag: bigint; readonly fields: readonly Uplc[] }
  | { readonly kind: "case"; readonly scrutinee: Uplc; readonly branches: readonly Uplc[] };

export interface UplcConstant extends TypedConstant {
  readonly kind: "constant";
  /** The CBOR of each `Data` inside, kept only where `encodeData` would write it otherwise and so change the hash. */
  readonly cbor?: readonly Uint8Array[];
}

export type UplcVersion = readonly [major: number, minor: number, patch: number];

export interface UplcProgram {
  readonly version: UplcVersion;
  readonly term: Uplc;
}

export const MAX_CONSTR_TAG = 2n ** 64n - 1n;

/** Whether `constr` and `case` exist. */
export function hasSums([major, minor]: UplcVersion): boolean {
  return major > 1 || (major === 1 && minor >= 1);
}

export function uplcSubterms(term: Uplc): readonly Uplc[] {
  switch (term.kind) {
    case "variable":
    case "constant":
    case "builtin":
    case "error":
      return [];
    case "lambda":
    case "delay":
    case "force":
      return [term.body];
    case "apply":
      return [term.fn, term.argument];
    case "constr":
      return term.fields;
    case "case":
      return [term.scrutinee, ...term.branches];
  }
}
