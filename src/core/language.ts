import type { Either } from "fp-ts/lib/Either.js";
import type { Concrete } from "./concrete.ts";
import type { Diagnostic } from "./diagnostic.ts";
import type { Clause, Property, PropertyText } from "./property.ts";
import type { Excerpt } from "./source.ts";
import type { Term } from "./term.ts";
import type { Type } from "./type.ts";

/** What the type checker knows of a builtin. The evaluator's `Primitive` adds its meaning. */
export interface Builtin {
  readonly name: string;
  readonly type: Type;
}

/** What a command says of a compiled script, for where its file and its properties do not. */
export interface TargetFlags {
  readonly purpose?: string;
  /** The ledger's major protocol version. */
  readonly protocol?: number;
  readonly plutus?: string;
  /** How many parameters the script still takes. */
  readonly parameters?: number;
}

export interface Language<B extends Builtin> {
  readonly name: string;
  /** Loads a program, or a property file together with its target. The registry says which files go to whom. */
  load(path: string, flags?: TargetFlags): Either<Diagnostic, Program<B>>;
}

export interface Program<B extends Builtin> {
  readonly builtins: ReadonlyMap<string, B>;
  /** The properties that the loaded file itself declares. */
  readonly properties: readonly Property[];
  /** Builds a property from flags, in the loaded file's scope, choosing the default entry and result. */
  propertyFrom(text: PropertyText): Either<Diagnostic, Property>;
  /** The entry points that the text of `--entry` may mean. With no text: the default one, if there is one. */
  entriesMeant(text?: string): readonly string[];
  /** Reads a `Bool` expression as a further clause of one of this program's properties, over the same binders. */
  clause(property: Property, text: string): Either<Diagnostic, Clause>;
  /** Text that `parse` reads back, on one line unless a width is given. An omitted part prints as `_` or `..`. */
  print(value: Concrete, width?: number): string;
  /** Reads a closed expression of the given type; `origin` names the text in a diagnostic. */
  parse(text: string, type: Type, origin: string): Either<Diagnostic, Term>;
  /** What `pirou inspect` shows. */
  outline(): Outline;
  /** The text of a starter property file, for `pirou init`. It loads as it is. */
  starter(entry?: string): Either<Diagnostic, string>;
}

export interface Outline {
  readonly language: string;
  readonly entries: readonly EntryOutline[];
  /** Each declaration in the property language's syntax. */
  readonly types: readonly { readonly name: string; readonly declaration: string }[];
  readonly properties: readonly { readonly name: string; readonly kind: string; readonly entry: string }[];
}

export interface EntryOutline {
  readonly name: string;
  readonly type: string;
  readonly parameters: readonly { readonly name: string; readonly type: string }[];
  readonly result: string;
  /** Whether it is the one taken when no entry is named. */
  readonly isDefault: boolean;
  /** Further facts by name, such as a script's hash. */
  readonly details?: Readonly<Record<string, string>>;
  readonly at?: Excerpt;
}
