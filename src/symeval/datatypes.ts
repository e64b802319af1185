import { Components } from "../core/components.ts";
import type { Concrete } from "../core/concrete.ts";
import { DiagnosticError } from "../core/diagnostic.ts";
import type { Literal } from "../core/term.ts";
import { asData, type Constructor, type Datatype, type Field, fieldTypes, reduce, type Type } from "../core/type.ts";
import type { ScalarSort } from "../smt/formula.ts";
import { sortOf } from "./literal.ts";

const SIMPLEST: Record<ScalarSort, Literal> = { Bool: false, Int: 0n, String: "", Bytes: new Uint8Array() };

/** Stops the search for a value of a type whose arguments grow at every level. */
const LONGEST_KEY = 4000;

/** What inputs need to know of types: where they recur, and their simplest values. */
export class Datatypes {
  private readonly components = new Components<Datatype>(({ constructors }) =>
    constructors.flatMap(({ fields }) => fields.flatMap(({ type }) => datatypesIn(type))),
  );
  private readonly numbers = new Map<object, number>();
  private readonly simplestByType = new Map<string, Concrete>();
  private readonly open = new Set<string>();

  /** The datatypes that are mutually recursive with this one, as one object. */
  groupOf(datatype: Datatype): readonly Datatype[] {
    return this.components.of(datatype);
  }

  recurs({ datatype }: Constructor, field: Field): boolean {
    return datatypesIn(field.type).some((other) => this.groupOf(other) === this.groupOf(datatype));
  }

  isRecursive(variant: Constructor): boolean {
    return variant.fields.some((field) => this.recurs(variant, field));
  }

  /** Whether it has a constructor with no field, and one with an element and the rest. */
  isList({ constructors }: Datatype): boolean {
    const [nil, cons] = constructors.toSorted((a, b) => a.fields.length - b.fields.length);
    if (constructors.length !== 2 || nil.fields.length !== 0 || cons.fields.length !== 2) return false;
    return !this.recurs(cons, cons.fields[0]) && asData(cons.fields[1].type)?.datatype === cons.datatype;
  }

  /** Nothing if the type has no finite value. */
  simplest(type: Type): Concrete | undefined {
    const sort = sortOf(type);
    if (sort) return { kind: "literal", value: SIMPLEST[sort] };
    const head = reduce(type);
    if (head.kind === "function") {
      const otherwise = this.simplest(head.to);
      return otherwise && { kind: "table", rows: [], otherwise };
    }
    const key = this.key(head);
    if (this.simplestByType.has(key) || this.open.has(key) || key.length > LONGEST_KEY)
      return this.simplestByType.get(key);
    this.open.add(key);
    const simplest =
      this.simplestOfEach(head, (variant) => !this.isRecursive(variant))[0] ?? this.simplestOfEach(head)[0];
    this.open.delete(key);
    if (simplest) this.simplestByType.set(key, simplest);
    return simplest;
  }

  /** The simplest value of each constructor that has a finite one, smallest first. */
  simplestOfEach(
    type: Type,
    among: (variant: Constructor) => boolean = () => true,
  ): Extract<Concrete, { kind: "construct" }>[] {
    const data = asData(type);
    if (!data)
      throw new DiagnosticError({ message: "An input cannot hold a polymorphic or untyped value.", labels: [] });
    const values = data.datatype.constructors.filter(among).flatMap((variant) => {
      const fields = fieldTypes(variant, data.typeArguments).map((field) => this.simplest(field));
      return fields.every((field) => field !== undefined) ? [{ kind: "construct" as const, variant, fields }] : [];
    });
    return values.sort((a, b) => sizeOf(a) - sizeOf(b));
  }

  /** Equal for equal first-order types. */
  key(type: Type): string {
    const head = reduce(type);
    if (head.kind === "builtin") return head.name;
    if (head.kind === "apply") return `(${this.key(head.fn)} ${this.key(head.argument)})`;
    if (head.kind === "function") return `(${this.key(head.from)}>${this.key(head.to)})`;
    const named = head.kind === "data" ? head.datatype : head;
    if (!this.numbers.has(named)) this.numbers.set(named, this.numbers.size);
    return String(this.numbers.get(named));
  }
}

export function sizeOf(value: Concrete): number {
  if (value.kind === "construct") return value.fields.reduce((size, field) => size + sizeOf(field), 1);
  if (value.kind !== "table") return 1;
  return value.rows.reduce((size, row) => size + sizeOf(row.argument) + sizeOf(row.result), sizeOf(value.otherwise));
}

function datatypesIn(type: Type): Datatype[] {
  const head = reduce(type);
  switch (head.kind) {
    case "data":
      return [head.datatype];
    case "function":
      return [...datatypesIn(head.from), ...datatypesIn(head.to)];
    case "apply":
      return [...datatypesIn(head.fn), ...datatypesIn(head.argument)];
    case "delayed":
    case "forall":
    case "lambda":
      return datatypesIn(head.body);
    case "builtin":
    case "variable":
    case "hole":
      return [];
  }
}
