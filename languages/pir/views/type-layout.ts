import { LIST, PAIR } from "../../../src/core/standard-types.ts";
import { asData, type DataInstance, type Datatype, fieldTypes, reduce, type Type } from "../../../src/core/type.ts";
import { sameType } from "../../../src/core/type-equality.ts";
import { DATA } from "../../plutus/datatypes.ts";
import { maybeDatatype } from "../library/prelude.ts";
import {
  type Alternative,
  BOOL_LAYOUT,
  BYTES_LAYOUT,
  DATA_LAYOUT,
  declaredLayout,
  INTEGER_LAYOUT,
  type Layout,
  listLayout,
  mapLayout,
  tupleLayout,
} from "./layout.ts";

/** The datatypes that are not laid out by the position of their constructors and fields. */
export type SpecialLayouts = (datatype: Datatype) => Layout | undefined;

/** A datatype that nests ever larger instances of itself has no finite layout. */
const MOST_NESTING = 50;

/** The usual layout of a type. There is none if it holds a string, a function or a type variable. */
export function typeLayout(root: Type, special: SpecialLayouts = () => undefined): Layout | undefined {
  const open: Layout[] = [];
  let possible = true;

  function visit(written: Type): Layout {
    const type = reduce(written);
    const data = asData(type);
    const known =
      [INTEGER_LAYOUT, BYTES_LAYOUT, BOOL_LAYOUT, ...open].find((layout) => sameType(layout.type, type)) ??
      (data && (declaredLayout(data.datatype) ?? special(data.datatype)));
    if (known) return known;
    possible &&= data !== undefined && open.length < MOST_NESTING;
    if (!data || !possible || data.datatype === DATA) return DATA_LAYOUT;
    if (data.datatype.notation === "tuple" && data.typeArguments.length > 0) {
      return tupleLayout(data.typeArguments.map(visit));
    }
    if (data.datatype !== LIST) return tagged(type, data);
    const item = asData(data.typeArguments[0]);
    if (item?.datatype === PAIR) return mapLayout(visit(item.typeArguments[0]), visit(item.typeArguments[1]));
    return listLayout(visit(data.typeArguments[0]));
  }

  function tagged(type: Type, { datatype, typeArguments }: DataInstance): Layout {
    const alternatives: Alternative[] = [];
    const layout: Layout = { kind: "tagged", type, alternatives };
    open.push(layout);
    for (const variant of datatype.constructors) {
      const index = datatype === maybeDatatype() ? 1 - variant.tag : variant.tag;
      alternatives.push({ variant, index, fields: fieldTypes(variant, typeArguments).map(visit) });
    }
    open.pop();
    return layout;
  }

  const layout = visit(root);
  return possible ? layout : undefined;
}
