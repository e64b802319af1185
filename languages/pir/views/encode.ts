import { PAIR } from "../../../src/core/standard-types.ts";
import type { MatchArm, Term } from "../../../src/core/term.ts";
import { asData, type DataInstance, dataType, UNTYPED } from "../../../src/core/type.ts";
import { DATA_TYPE, ENTRY_TYPE } from "../../plutus/datatypes.ts";
import { bind, branch, construct, fieldBinders, variable } from "../elaborate/build.ts";
import { buildData, call, constrData, dataList, mapList, open, openPair, Unfolding } from "./data-terms.ts";
import type { Layout, Tagged } from "./layout.ts";

export function encode(layout: Layout, value: Term, unfolding = new Unfolding()): Term {
  switch (layout.kind) {
    case "data":
      return value;
    case "integer":
    case "bytes":
      return buildData(layout.kind, value);
    case "bool":
      return branch(value, constrData(1, []), constrData(0, []));
    case "list": {
      const { item } = layout;
      const encodeItem = (each: Term): Term => encode(item, each, unfolding);
      return buildData("list", item.kind === "data" ? value : mapList(value, item.type, DATA_TYPE, encodeItem));
    }
    case "map": {
      const members = [layout.key.type, layout.value.type];
      const encodeEntry = (entry: Term): Term =>
        openPair(entry, members, ENTRY_TYPE, (key, item) =>
          construct(
            PAIR.constructors[0],
            [DATA_TYPE, DATA_TYPE],
            [encode(layout.key, key, unfolding), encode(layout.value, item, unfolding)],
          ),
        );
      return buildData("map", mapList(value, dataType(PAIR, members), ENTRY_TYPE, encodeEntry));
    }
    case "tuple": {
      const { datatype, typeArguments } = asData(layout.type) as DataInstance;
      return open(value, datatype.constructors[0], typeArguments, DATA_TYPE, (...members) =>
        buildData("list", dataList(members.map((member, at) => encode(layout.items[at], member, unfolding)))),
      );
    }
    case "wrapped":
      return constrData(0, [encode(layout.inner, value, unfolding)]);
    case "converted":
      return encode(layout.inner, call(layout.to, [], value), unfolding);
    case "tagged":
      if (layout.carrier) return carried(value);
      return unfolding.at(layout, [value], layout.type, DATA_TYPE, (whole) => encodeTagged(layout, whole, unfolding));
  }
}

/** The carrier is not among its datatype's constructors, so the match is on the value with its type forgotten. */
function carried(view: Term): Term {
  const [untyped, data] = [UNTYPED, DATA_TYPE].map((type) => ({ name: "_", type }));
  const arms = [{ tag: 0, fields: [data], body: variable(data) }];
  return bind(untyped, view, { kind: "match", scrutinee: variable(untyped), arms, type: DATA_TYPE });
}

function encodeTagged({ type, alternatives }: Tagged, value: Term, unfolding: Unfolding): Term {
  const { typeArguments } = asData(type) as DataInstance;
  const arms = alternatives.map(({ variant, index, fields: layouts }): MatchArm => {
    const fields = fieldBinders(variant, typeArguments);
    const encoded = fields.map((field, position) => encode(layouts[position], variable(field), unfolding));
    return { tag: variant.tag, fields, body: constrData(index, encoded) };
  });
  return { kind: "match", scrutinee: value, arms, type: DATA_TYPE };
}
