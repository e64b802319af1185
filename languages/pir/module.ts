import type { Span } from "../../src/core/source.ts";
import type { Definition, Term } from "../../src/core/term.ts";
import { asData, type Constructor, type Datatype, type Type } from "../../src/core/type.ts";
import type { Argument } from "./syntax/tree.ts";

export interface Typed {
  readonly term: Term;
  readonly type: Type;
}

export type Value =
  | { readonly kind: "term"; readonly definition?: Definition; refer(span: Span): Typed }
  | { readonly kind: "destructor"; readonly datatype: Datatype }
  /** A function of one type and one operand, whose code depends on that type. */
  | { readonly kind: "typed"; readonly type: Type; build(type: Type, operand: Term, span: Span): Term }
  /** A word that reads the text of its operand, as in `hashOf "title"`. */
  | { readonly kind: "word"; expand(operand: Argument | undefined, span: Span): Typed };

/** A further name for a field of a constructor. */
export interface Synonym {
  readonly variant: Constructor;
  readonly position: number;
}

/** A builtin type, a datatype or an alias. `type` may be a getter, since declarations come in any order. */
export interface NamedType {
  readonly type: Type;
}

/** What one name may stand for. Several types may share a constructor or a field, so each table holds lists. */
export interface Meanings {
  readonly value: Value;
  readonly variant: Constructor;
  readonly type: NamedType;
  readonly field: Datatype;
  readonly synonym: Synonym;
}

export type Namespace = keyof Meanings;

type Tables = { readonly [N in Namespace]: Map<string, Meanings[N][]> };

/**
 * The names that a file, a library or another language's host offers. A module's own names shadow those of its
 * imports, which shadow those of its libraries; a later library shadows an earlier one.
 */
export class Module {
  readonly path: string;
  /** This module and every one that it imports, directly or not; importers come first. */
  private readonly files: readonly Module[];
  private readonly libraries: readonly Module[];
  private readonly tables: Tables = {
    value: new Map(),
    variant: new Map(),
    type: new Map(),
    field: new Map(),
    synonym: new Map(),
  };

  constructor(path: string, imports: readonly Module[] = [], libraries: readonly Module[] = []) {
    this.path = path;
    this.files = [this, ...new Set(imports.flatMap((module) => module.files))];
    this.libraries = [...new Set([...imports.flatMap((module) => module.libraries), ...libraries])].reverse();
  }

  define<N extends Namespace>(namespace: N, name: string, meaning: Meanings[N]): void {
    const meanings = this.own(namespace, name);
    if (!meanings.includes(meaning)) this.tables[namespace].set(name, [...meanings, meaning]);
  }

  /** Brings a datatype's constructors and fields into scope. */
  defineConstructors(datatype: Datatype): void {
    for (const variant of datatype.constructors) {
      this.define("variant", variant.name, variant);
      for (const { name } of variant.fields) if (name) this.define("field", name, datatype);
    }
  }

  own<N extends Namespace>(namespace: N, name: string): readonly Meanings[N][] {
    return this.tables[namespace].get(name) ?? [];
  }

  ownDefinition(name: string): Definition | undefined {
    const [value] = this.own("value", name);
    return value?.kind === "term" ? value.definition : undefined;
  }

  ownDatatype(name: string): Datatype | undefined {
    const [named] = this.own("type", name);
    return named && asData(named.type)?.datatype;
  }

  /** The meanings that nothing shadows. More than one is an ambiguity, unless types can settle it. */
  lookup<N extends Namespace>(namespace: N, name: string): readonly Meanings[N][] {
    const own = this.own(namespace, name);
    if (own.length > 0) return own;
    return [...new Set(this.definers(namespace, name).flatMap((module) => module.own(namespace, name)))];
  }

  /** The modules that give `lookup` its meanings. */
  definers(namespace: Namespace, name: string): readonly Module[] {
    const defines = (module: Module): boolean => module.tables[namespace].has(name);
    const files = this.files.filter(defines);
    if (files.length === 0) return this.libraries.filter(defines).slice(0, 1);
    return files.filter((module) => !files.some((other) => other !== module && other.files.includes(module)));
  }

  /** Every record with this field. Fields do not shadow each other: the record's type picks one. */
  recordsWith(field: string): readonly Datatype[] {
    return [...new Set([...this.files, ...this.libraries].flatMap((module) => module.own("field", field)))];
  }

  names(namespace: Namespace): string[] {
    return [...this.files, ...this.libraries].flatMap((module) => [...module.tables[namespace].keys()]);
  }

  /** This module's own top-level definitions, in the order written. */
  definitions(): Definition[] {
    return [...this.tables.value.values()].flatMap(([value]) => (value.kind === "term" && value.definition) || []);
  }
}
