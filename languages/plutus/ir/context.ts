import type { Span } from "../../../src/core/source.ts";
import type { Definition, Term } from "../../../src/core/term.ts";
import type { Datatype, Type, TypeVariable } from "../../../src/core/type.ts";
import type { Head } from "./heads.ts";
import type { Namer, Scope } from "./scope.ts";
import type { Typed } from "./terms.ts";
import type { IrTerm } from "./tree.ts";
import type { Types } from "./types.ts";

/** What the parts of the lowering share while they work on one program. */
export interface Context {
  readonly types: Types;
  readonly scope: Scope<Head>;
  readonly typeNames: Namer;
  readonly termNames: Namer;
  /** Whether a name may mean a shadowed binding, as in the readable syntax. */
  readonly namesAreLossy: boolean;
  /** The variables of type abstractions that never mention them. */
  readonly vacuous: Set<TypeVariable>;
  /** Each datatype declared so far, under its name and those of its constructors. */
  readonly datatypes: { readonly names: string; readonly datatype: Datatype }[];
  readonly definitions: Definition[];
  readonly ambiguities: Span[];
  /** `expected` only guides: it types empty lists and picks among namesakes. At the top, bindings become definitions. */
  infer(tree: IrTerm, expected?: Type, isTop?: boolean): Typed;
  check(tree: IrTerm, expected: Type): Term;
}
