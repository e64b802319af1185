import type { Term } from "../../../src/core/term.ts";
import type { DatatypeSort, Formula, Sort, SortConstructor } from "../../../src/smt/formula.ts";
import type { Pool } from "../../../src/smt/pool.ts";
import { literalOf, scalarOf } from "../../../src/symeval/literal.ts";
import { OpaqueSorts } from "../../../src/symeval/opaque.ts";
import type { SignatureType } from "../builtins/row.ts";
import { constantTerm, coreType, DATA_CONSTRUCTORS } from "../datatypes.ts";
import { type Constant, type ConstantType, type Data, VALUE_LAYOUT } from "../syntax/constant.ts";

// Plutus constants as the solver's terms.

/** No encoding of `Data` has a negative constructor tag. */
export const OPAQUE_SORTS = new OpaqueSorts((variant, index) => variant === DATA_CONSTRUCTORS.constr && index === 0);

export function solverSort(type: SignatureType): Sort {
  return OPAQUE_SORTS.of(coreType(type));
}

export function groundTerm(pool: Pool, type: ConstantType, value: Constant): Formula {
  const convert = (term: Term, sort: Sort): Formula => {
    if (term.kind === "literal") return pool.constant(scalarOf(term.value).sort, scalarOf(term.value).value);
    const { variant, fields } = term as Extract<Term, { kind: "construct" }>;
    const owner = (sort as DatatypeSort).constructors[variant.tag];
    return pool.construct(
      owner,
      owner.selectors.map((field) => convert(fields[field.index], field.sort)),
    );
  };
  return convert(constantTerm(type, value), solverSort(type));
}

export function constantOf(type: ConstantType, ground: Formula): Constant {
  const [first, second] = ground.operands;
  switch (type.kind) {
    case "integer":
    case "bytes":
    case "string":
    case "bool":
      return literalOf(ground);
    case "unit":
      return null;
    case "data":
      return dataOf(ground);
    case "value":
      return constantOf(VALUE_LAYOUT, first);
    case "list":
    case "array":
      return itemsOf(type.kind === "list" ? ground : first).map((item) => constantOf(type.element, item));
    case "pair":
      return [constantOf(type.first, first), constantOf(type.second, second)];
    case "g1":
    case "g2":
    case "mlResult":
      return literalOf(first);
  }
}

export function dataOf({ head, operands: [first, second] }: Formula): Data {
  switch ((head as SortConstructor).variant) {
    case DATA_CONSTRUCTORS.constr:
      return { kind: "constr", tag: first.value as bigint, fields: itemsOf(second).map(dataOf) };
    case DATA_CONSTRUCTORS.map:
      return { kind: "map", entries: itemsOf(first).map(({ operands }) => [dataOf(operands[0]), dataOf(operands[1])]) };
    case DATA_CONSTRUCTORS.list:
      return { kind: "list", items: itemsOf(first).map(dataOf) };
    case DATA_CONSTRUCTORS.integer:
      return { kind: "integer", value: first.value as bigint };
    default:
      return { kind: "bytes", value: literalOf(first) as Uint8Array };
  }
}

function itemsOf(list: Formula): Formula[] {
  const items: Formula[] = [];
  for (let cell = list; cell.operands.length > 0; cell = cell.operands[1]) items.push(cell.operands[0]);
  return items;
}
