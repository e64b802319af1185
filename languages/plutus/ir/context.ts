import type { Definition, Term } from "../../../src/core/term.ts";
import type { Datatype, Type, TypeVariable } from "../../../src/core/type.ts";
import type { Head } from "./heads.ts";
import type { Enclosing, NameUse } from "./namesakes.ts";
import type { Namer, Scope } from "./scope.ts";
import type { Typed } from "./terms.ts";
import type { IrTerm } from "./tree.ts";
import type { Types } from "./types.ts";

/** The choices of a second lowering, made from what the first one found. */
export interface Reading {
  /** For each use of a lossy name, how many namesakes it passes over. */
  readonly meant?: ReadonlyMap<IrTerm, number>;
  /** Whether declared lists, pairs, `Maybe` and `Unit` are Pir's own. */
  readonly standardTypes?: boolean;
  /** Whether `all a. a -> a` is `Unit`. */
  readonly identityIsUnit?: boolean;
}

/** What the parts of the lowering share while they work on one program. */
export interface Context {
  readonly reading: Reading;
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
  /** Where names are lossy, each use of one so far. */
  readonly uses: NameUse[];
  within?: Enclosing;
  /** `expected` only guides: it types empty lists and picks among namesakes. At the top, bindings become definitions. */
  infer(tree: IrTerm, expected?: Type, isTop?: boolean): Typed;
  check(tree: IrTerm, expected: Type): Term;
}
