import { showType } from "../../../src/core/show-type.ts";
import type { Span } from "../../../src/core/source.ts";
import { PAIR } from "../../../src/core/standard-types.ts";
import type { Term } from "../../../src/core/term.ts";
import { asData, BOOL, type DataInstance, dataType, type Type } from "../../../src/core/type.ts";
import { DATA_TYPE, ENTRY_TYPE } from "../../plutus/datatypes.ts";
import { construct, literal } from "../elaborate/build.ts";
import { byIndex, call, fieldAt, itemAt, mapList, openData, openPair, shared, Unfolding } from "./data-terms.ts";
import type { Alternative, Layout, Tagged } from "./layout.ts";

/** What a failure calls the data, and the user's text that it points at. */
export interface Place {
  readonly name: string;
  readonly span?: Span;
}

/** The `Data` behind a value. It takes what to give in place of data that is not there. */
export type Reading = (absent: (message: string) => Term) => Term;

export interface Origin {
  readonly layout: Layout;
  readonly read: Reading;
}

const origins = new WeakMap<Term, Origin>();

/** Where a term was made by `viewAs`, the `Data` that it views. */
export function originOf(term: Term): Origin | undefined {
  return origins.get(term);
}

export function viewAs(layout: Layout, read: Reading, place: Place): Term {
  const term = decode(layout, read(failingAt(place.span)), place);
  if (layout.kind !== "data") origins.set(term, { layout, read });
  return term;
}

export function failingAt(span: Span | undefined, type: Type = DATA_TYPE): (message: string) => Term {
  return (message) => ({ kind: "fail", type, message, span });
}

export function fieldName({ variant }: Alternative, position: number): string {
  const { name } = variant.fields[position];
  return name ? `the field \`${name}\` of \`${variant.name}\`` : `field ${position} of \`${variant.name}\``;
}

/** The value that `data` stands for. Each part is checked only when it is read. */
export function decode(layout: Layout, data: Term, place: Place, unfolding = new Unfolding()): Term {
  const { type } = layout;
  const isNot = (what: string): Term => failingAt(place.span, type)(`${place.name} is not ${what}`);
  const part = (inner: Layout, item: Term, name: string): Term =>
    decode(inner, item, { ...place, name: `${name} ${place.name}` }, unfolding);
  switch (layout.kind) {
    case "data":
      return data;
    case "integer":
      return openData("integer", data, type, (value) => value, isNot("an integer"));
    case "bytes":
      return openData("bytes", data, type, (value) => value, isNot("a byte string"));
    case "bool": {
      const arms = [false, true].map((value) => ({ index: Number(value), body: () => literal(value) }));
      return byIndex(data, BOOL, arms, isNot("a `Bool`"));
    }
    case "list": {
      const { item } = layout;
      const decodeAll = (items: Term): Term =>
        item.kind === "data" ? items : mapList(items, DATA_TYPE, item.type, (each) => part(item, each, "an item of"));
      return openData("list", data, type, decodeAll, isNot("a list"));
    }
    case "map": {
      const members = [layout.key.type, layout.value.type];
      const entryType = dataType(PAIR, members);
      const decodeEntry = (entry: Term): Term =>
        openPair(entry, [DATA_TYPE, DATA_TYPE], entryType, (key, value) =>
          construct(PAIR.constructors[0], members, [
            part(layout.key, key, "a key of"),
            part(layout.value, value, "a value of"),
          ]),
        );
      return openData("map", data, type, (all) => mapList(all, ENTRY_TYPE, entryType, decodeEntry), isNot("a map"));
    }
    case "tuple": {
      const { datatype, typeArguments } = asData(type) as DataInstance;
      const member = (items: Term, inner: Layout, position: number): Term => {
        const missing = failingAt(place.span)(`${place.name} has no member ${position}`);
        return part(inner, itemAt(items, position, missing), `member ${position} of`);
      };
      const decodeAll = (items: Term): Term =>
        construct(
          datatype.constructors[0],
          typeArguments,
          layout.items.map((inner, at) => member(items, inner, at)),
        );
      return openData("list", data, type, decodeAll, isNot("a list"));
    }
    case "wrapped": {
      const missing = failingAt(place.span)(`${place.name} is not a constructor with a field`);
      return decode(layout.inner, fieldAt(data, 0, missing), place, unfolding);
    }
    case "converted":
      return call(layout.from, [], decode(layout.inner, data, place, unfolding));
    case "tagged":
      if (layout.carrier) return construct(layout.carrier, [], [data]);
      return unfolding.at(layout, [data], DATA_TYPE, type, (whole) => decodeTagged(layout, whole, place, unfolding));
  }
}

function decodeTagged({ type, alternatives }: Tagged, data: Term, { name, span }: Place, unfolding: Unfolding): Term {
  const { typeArguments } = asData(type) as DataInstance;
  return shared(data, DATA_TYPE, (whole) => {
    const build = (alternative: Alternative): Term => {
      const fields = alternative.fields.map((inner, position) => {
        const place = { name: `${fieldName(alternative, position)} in ${name}`, span };
        return decode(inner, fieldAt(whole, position, failingAt(span)(`${place.name} is missing`)), place, unfolding);
      });
      return construct(alternative.variant, typeArguments, fields);
    };
    if (alternatives.length === 1) return build(alternatives[0]);
    const arms = alternatives.map((alternative) => ({ index: alternative.index, body: () => build(alternative) }));
    return byIndex(whole, type, arms, failingAt(span, type)(`${name} is no constructor of \`${showType(type)}\``));
  });
}
