import type { Concrete } from "../../../src/core/concrete.ts";
import { CONS, NIL, PAIR } from "../../../src/core/standard-types.ts";
import { asData, type Constructor, type DataInstance } from "../../../src/core/type.ts";
import { DATA, DATA_CONSTRUCTORS } from "../../plutus/datatypes.ts";
import type { Layout } from "./layout.ts";

/** Prints as a call, and so reads back as the same value. */
const AS_IT_IS: Constructor = { name: "fromData", datatype: DATA, tag: 0, fields: [] };

function built(variant: Constructor, fields: readonly Concrete[]): Concrete {
  return { kind: "construct", variant, fields };
}

/** `Data` in the names of a layout's type. A part that is not exactly as declared shows as `fromData …`. */
export function inOwnNames(layout: Layout, data: Concrete): Concrete {
  if (data.kind !== "construct" || layout.kind === "data") return data;
  return fitted(layout, data.variant, data.fields) ?? built(AS_IT_IS, [data]);
}

function fitted(layout: Layout, variant: Constructor, [first, second]: readonly Concrete[]): Concrete | undefined {
  const is = (kind: keyof typeof DATA_CONSTRUCTORS): boolean => variant === DATA_CONSTRUCTORS[kind];
  const index = is("constr") && first.kind === "literal" ? Number(first.value) : undefined;
  switch (layout.kind) {
    case "integer":
    case "bytes":
      return is(layout.kind) ? first : undefined;
    case "bool":
      return (index === 0 || index === 1) && members([], second) ? { kind: "literal", value: index === 1 } : undefined;
    case "list":
      return is("list") ? mapItems(first, (item) => inOwnNames(layout.item, item)) : undefined;
    case "map": {
      const entry = (pair: Concrete): Concrete =>
        pair.kind === "construct"
          ? built(PAIR.constructors[0], [
              inOwnNames(layout.key, pair.fields[0]),
              inOwnNames(layout.value, pair.fields[1]),
            ])
          : pair;
      return is("map") ? mapItems(first, entry) : undefined;
    }
    case "tuple": {
      const fields = is("list") ? members(layout.items, first) : undefined;
      return fields && built((asData(layout.type) as DataInstance).datatype.constructors[0], fields);
    }
    case "wrapped":
      return index === 0 ? members([layout.inner], second)?.[0] : undefined;
    case "tagged": {
      const alternative = layout.alternatives.find((candidate) => candidate.index === index);
      const fields = alternative && members(alternative.fields, second);
      return fields && built(alternative.variant, fields);
    }
    default:
      return undefined;
  }
}

function mapItems(list: Concrete, convert: (item: Concrete) => Concrete): Concrete {
  if (list.kind !== "construct" || list.variant === NIL) return list;
  return built(CONS, [convert(list.fields[0]), mapItems(list.fields[1], convert)]);
}

/** Nothing if the list is known to have more items or fewer. */
function members(layouts: readonly Layout[], list: Concrete): Concrete[] | undefined {
  if (list.kind !== "construct") return layouts.map(() => list);
  if (list.variant === NIL || layouts.length === 0)
    return list.variant === NIL && layouts.length === 0 ? [] : undefined;
  const rest = members(layouts.slice(1), list.fields[1]);
  return rest && [inOwnNames(layouts[0], list.fields[0]), ...rest];
}
