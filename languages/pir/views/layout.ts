import { listType, PAIR } from "../../../src/core/standard-types.ts";
import type { Definition } from "../../../src/core/term.ts";
import { BOOL, BYTES, type Constructor, type Datatype, dataType, INTEGER, type Type } from "../../../src/core/type.ts";
import { DATA_TYPE } from "../../plutus/datatypes.ts";
import { tupleDatatype } from "../library/prelude.ts";

/** How values of a type are written as `Data`. A type alone does not say: a list of pairs may be a list or a map. */
export type Layout = { readonly type: Type } & (
  | { readonly kind: "data" | "integer" | "bytes" | "bool" }
  | { readonly kind: "list"; readonly item: Layout }
  | { readonly kind: "map"; readonly key: Layout; readonly value: Layout }
  | { readonly kind: "tuple"; readonly items: readonly Layout[] }
  /** The only field of constructor 0. */
  | { readonly kind: "wrapped"; readonly inner: Layout }
  /** Another type, with a function from it and a function to it. */
  | { readonly kind: "converted"; readonly inner: Layout; readonly from: Definition; readonly to: Definition }
  | Tagged
);

export interface Alternative {
  readonly variant: Constructor;
  /** Its tag in `Data`. */
  readonly index: number;
  readonly fields: readonly Layout[];
}

/** A datatype, with an alternative for each constructor, in order. Recursion is a cycle through them. */
export interface Tagged {
  readonly kind: "tagged";
  readonly type: Type;
  readonly alternatives: readonly Alternative[];
  readonly carrier?: Constructor;
}

/**
 * A datatype whose values are any `Data` at all, held by `carrier`. Its declared constructors never exist at run
 * time: each form that mentions one reads or builds `Data` instead. So nothing is checked until it is read.
 */
export interface View extends Tagged {
  readonly carrier: Constructor;
}

export const DATA_LAYOUT: Layout = { kind: "data", type: DATA_TYPE };
export const INTEGER_LAYOUT: Layout = { kind: "integer", type: INTEGER };
export const BYTES_LAYOUT: Layout = { kind: "bytes", type: BYTES };
export const BOOL_LAYOUT: Layout = { kind: "bool", type: BOOL };

export function listLayout(item: Layout): Layout {
  return { kind: "list", type: listType(item.type), item };
}

export function mapLayout(key: Layout, value: Layout): Layout {
  return { kind: "map", type: listType(dataType(PAIR, [key.type, value.type])), key, value };
}

export function tupleLayout(items: readonly Layout[]): Layout {
  const members = items.map(({ type }) => type);
  return { kind: "tuple", type: dataType(tupleDatatype(items.length), members), items };
}

export function wrappedLayout(inner: Layout): Layout {
  return { kind: "wrapped", type: inner.type, inner };
}

const views = new WeakMap<Datatype, View>();

/** Must come before any term mentions the datatype. `alternatives` is first called when one does. */
export function declareView(datatype: Datatype, alternatives: () => readonly Alternative[]): View {
  let known: readonly Alternative[] | undefined;
  const view: View = {
    kind: "tagged",
    type: dataType(datatype),
    carrier: { name: "fromData", datatype, tag: 0, fields: [{ type: DATA_TYPE }] },
    get alternatives() {
      known ??= alternatives();
      return known;
    },
  };
  views.set(datatype, view);
  return view;
}

export function viewOf(datatype: Datatype | undefined): View | undefined {
  return datatype && views.get(datatype);
}

const listRecords = new WeakMap<Datatype, Layout>();

/** A record that is written like a tuple, as a list of its fields. */
export function declareListRecord(datatype: Datatype, items: readonly Layout[]): Layout {
  const layout: Layout = { kind: "tuple", type: dataType(datatype), items };
  listRecords.set(datatype, layout);
  return layout;
}

/** The layout that a datatype was declared with, if any. */
export function declaredLayout(datatype: Datatype): Layout | undefined {
  return views.get(datatype) ?? listRecords.get(datatype);
}
