import type { Concrete } from "../../core/concrete.ts";
import type { Constructor } from "../../core/type.ts";
import { Formula } from "../../smt/formula.ts";
import { Input } from "../../symeval/input.ts";
import type { Value } from "../../symeval/value.ts";

/** A part of an input. All the elements of a list are one place. Places are compared by identity. */
export interface Place {
  readonly parent: Place | undefined;
  readonly step: { readonly input: string } | { readonly variant: Constructor; readonly index: number } | "element";
}

/** One symbolic value at a place: in each list on the way, the element at this position. */
export interface Occurrence {
  readonly place: Place;
  readonly positions: ReadonlyMap<Place, number>;
}

/** The parts of the inputs that an evaluation inspected. */
export class Places {
  readonly variables = new Map<Formula, Occurrence>();
  /** The places that have several constructors, other than lists. */
  readonly choices = new Map<Place, readonly Constructor[]>();
  /** What one concrete input has at each scalar place and each list, outside other lists. */
  readonly literals = new Map<Place, Concrete>();
  readonly lengths = new Map<Place, number>();
  /** The lists that the sample says nothing of, such as those inside other lists. */
  readonly innerLists = new Set<Place>();
  private readonly children = new Map<Place, Map<string, Place>>();

  add(input: string, value: Value, sample: Concrete): void {
    this.visit({ place: { parent: undefined, step: { input } }, positions: new Map() }, value, sample);
  }

  private visit(at: Occurrence, value: Value, sample: Concrete | undefined): void {
    if (value instanceof Formula) {
      this.variables.set(value, at);
      if (sample) this.literals.set(at.place, sample);
    }
    if (!(value instanceof Input) || !value.arms?.[0]) return;
    const { datatype } = value.arms[0].shape.variant;
    if (datatype.notation === "list") {
      this.visitList(at, value, sample);
      return;
    }
    if (datatype.constructors.length > 1) this.choices.set(at.place, datatype.constructors);
    for (const { variant, fields } of value.arms.map(({ shape }) => shape)) {
      const samples = sample?.kind === "construct" && sample.variant === variant ? sample.fields : [];
      for (const [index, field] of fields.entries()) {
        const place = this.child(at.place, `${variant.tag}.${index}`, { variant, index });
        this.visit({ ...at, place }, field, samples[index]);
      }
    }
  }

  private visitList(at: Occurrence, list: Input, sample: Concrete | undefined): void {
    if (sample) this.lengths.set(at.place, lengthOf(sample));
    else this.innerLists.add(at.place);
    const place = this.child(at.place, "", "element");
    const cons = ({ arms }: Input): readonly Value[] | undefined =>
      arms?.find(({ shape }) => shape.fields.length > 0)?.shape.fields;
    for (let cell = cons(list), position = 0; cell; cell = cons(cell[1] as Input), position++) {
      this.visit({ place, positions: new Map(at.positions).set(place, position) }, cell[0], undefined);
    }
  }

  private child(parent: Place, key: string, step: Place["step"]): Place {
    const known = this.children.get(parent) ?? new Map<string, Place>();
    this.children.set(parent, known);
    if (!known.has(key)) known.set(key, { parent, step });
    return known.get(key) as Place;
  }
}

function lengthOf(list: Concrete): number {
  return list.kind === "construct" && list.fields.length > 0 ? 1 + lengthOf(list.fields[1]) : 0;
}

/** The places on the way to this one that may not be there: a list's elements, and the fields of one constructor. */
export function optionalSteps(place: Place | undefined): Place[] {
  if (!place) return [];
  const { step } = place;
  const optional = step === "element" || ("variant" in step && step.variant.datatype.constructors.length > 1);
  return [...optionalSteps(place.parent), ...(optional ? [place] : [])];
}
