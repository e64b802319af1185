import type { Span } from "./source.ts";

export type Kind = { readonly kind: "star" } | { readonly kind: "arrow"; readonly from: Kind; readonly to: Kind };

/** Compared by identity; the name is only for people. */
export interface TypeVariable {
  readonly name: string;
  readonly kind: Kind;
}

/** A type that inference has yet to find. A solved hole stands for its solution everywhere. */
export interface Hole {
  readonly kind: "hole";
  /** The kind of the type that it stands for. */
  readonly solutionKind: Kind;
  solution?: Type;
}

export type Type =
  | { readonly kind: "variable"; readonly variable: TypeVariable }
  | { readonly kind: "builtin"; readonly name: string }
  | { readonly kind: "data"; readonly datatype: Datatype }
  | { readonly kind: "function"; readonly from: Type; readonly to: Type }
  | { readonly kind: "delayed"; readonly body: Type }
  | { readonly kind: "forall"; readonly variable: TypeVariable; readonly body: Type }
  | { readonly kind: "lambda"; readonly variable: TypeVariable; readonly body: Type }
  | { readonly kind: "apply"; readonly fn: Type; readonly argument: Type }
  | Hole;

/** Compared by identity. Recursion, mutual or not, is a cycle through the constructors' fields. */
export interface Datatype {
  readonly name: string;
  readonly parameters: readonly TypeVariable[];
  readonly constructors: Constructor[];
  /** How values are written, where that is not by constructor. A list has nil first, then cons. */
  readonly notation?: "list" | "tuple";
  readonly span?: Span;
}

export interface Constructor {
  readonly name: string;
  readonly datatype: Datatype;
  /** Its position among the datatype's constructors. */
  readonly tag: number;
  readonly fields: readonly Field[];
}

export interface Field {
  /** Present in a record. */
  readonly name?: string;
  /** May mention the datatype's parameters. */
  readonly type: Type;
}

export const STAR: Kind = { kind: "star" };

export const INTEGER: Type = { kind: "builtin", name: "Integer" };
export const BOOL: Type = { kind: "builtin", name: "Bool" };
export const STRING: Type = { kind: "builtin", name: "String" };
export const BYTES: Type = { kind: "builtin", name: "ByteString" };
/** The one type of an untyped language: its terms may be applied, forced and branched on freely. */
export const UNTYPED: Type = { kind: "builtin", name: "Untyped" };

export function functionType(parameters: readonly Type[], result: Type): Type {
  return parameters.reduceRight<Type>((to, from) => ({ kind: "function", from, to }), result);
}

export function dataType(datatype: Datatype, typeArguments: readonly Type[] = []): Type {
  return typeArguments.reduce<Type>((fn, argument) => ({ kind: "apply", fn, argument }), { kind: "data", datatype });
}

/** Binders are renamed on the way down, so no variable is captured. */
export function substitute(type: Type, replacements: ReadonlyMap<TypeVariable, Type>): Type {
  if (replacements.size === 0) return type;
  switch (type.kind) {
    case "variable":
      return replacements.get(type.variable) ?? type;
    case "builtin":
    case "data":
      return type;
    case "hole":
      return type.solution ? substitute(type.solution, replacements) : type;
    case "function":
      return { kind: "function", from: substitute(type.from, replacements), to: substitute(type.to, replacements) };
    case "delayed":
      return { kind: "delayed", body: substitute(type.body, replacements) };
    case "apply":
      return {
        kind: "apply",
        fn: substitute(type.fn, replacements),
        argument: substitute(type.argument, replacements),
      };
    case "forall":
    case "lambda": {
      const variable = { ...type.variable };
      const inner = new Map(replacements).set(type.variable, { kind: "variable", variable });
      return { kind: type.kind, variable, body: substitute(type.body, inner) };
    }
  }
}

/** The body of a `forall` or a type-level lambda, at the given argument. */
export function instantiate(binder: { readonly variable: TypeVariable; readonly body: Type }, argument: Type): Type {
  return substitute(binder.body, new Map([[binder.variable, argument]]));
}

/** Weak head normal form: follows solved holes and reduces applied lambdas. */
export function reduce(type: Type): Type {
  if (type.kind === "hole") return type.solution ? reduce(type.solution) : type;
  if (type.kind !== "apply") return type;
  const fn = reduce(type.fn);
  if (fn.kind === "lambda") return reduce(instantiate(fn, type.argument));
  return fn === type.fn ? type : { kind: "apply", fn, argument: type.argument };
}

export interface DataInstance {
  readonly datatype: Datatype;
  readonly typeArguments: readonly Type[];
}

export function asData(type: Type): DataInstance | undefined {
  const typeArguments: Type[] = [];
  let head = reduce(type);
  for (; head.kind === "apply"; head = head.fn) typeArguments.unshift(head.argument);
  return head.kind === "data" ? { datatype: head.datatype, typeArguments } : undefined;
}

export function fieldTypes({ datatype, fields }: Constructor, typeArguments: readonly Type[]): Type[] {
  const replacements = new Map(datatype.parameters.map((parameter, index) => [parameter, typeArguments[index]]));
  return fields.map((field) => substitute(field.type, replacements));
}
