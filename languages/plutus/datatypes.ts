import {
  addConstructor,
  CONS,
  LIST,
  listType,
  NIL,
  PAIR,
  productDatatype,
  UNIT,
  variableType,
} from "../../src/core/standard-types.ts";
import type { Literal, Term } from "../../src/core/term.ts";
import {
  BOOL,
  BYTES,
  type Constructor,
  type Datatype,
  dataType,
  functionType,
  INTEGER,
  STAR,
  STRING,
  type Type,
  type TypeVariable,
} from "../../src/core/type.ts";
import type { BuiltinRow, SignatureType } from "./builtins/row.ts";
import { type Constant, type ConstantType, type Data, VALUE_LAYOUT } from "./syntax/constant.ts";

// Plutus's builtin types as core types. Those that core has no literal for are datatypes.

export { addConstructor, CONS, LIST, listType, NIL, PAIR, productDatatype, UNIT, variableType };

const A: TypeVariable = { name: "a", kind: STAR };
const B: TypeVariable = { name: "b", kind: STAR };

export const DATA: Datatype = { name: "Data", parameters: [], constructors: [] };
export const DATA_TYPE = dataType(DATA);
export const ENTRY_TYPE = dataType(PAIR, [DATA_TYPE, DATA_TYPE]);

export const DATA_CONSTRUCTORS: Readonly<Record<Data["kind"], Constructor>> = {
  constr: addConstructor(DATA, "Constr", [INTEGER, listType(DATA_TYPE)]),
  map: addConstructor(DATA, "Map", [listType(ENTRY_TYPE)]),
  list: addConstructor(DATA, "List", [listType(DATA_TYPE)]),
  integer: addConstructor(DATA, "I", [INTEGER]),
  bytes: addConstructor(DATA, "B", [BYTES]),
};

// Each of these wraps the form that its `Constant` has.
export const ARRAY = productDatatype("BuiltinArray", [A], [listType(variableType(A))]);
export const VALUE = productDatatype("BuiltinValue", [], [coreType(VALUE_LAYOUT)]);
export const CURVE_DATATYPES = {
  g1: productDatatype("G1Element", [], [BYTES]),
  g2: productDatatype("G2Element", [], [BYTES]),
  mlResult: productDatatype("MillerLoopResult", [], [BYTES]),
};

/** `variables` stand for a signature's type variables, by index. */
export function coreType(type: SignatureType, variables: readonly Type[] = []): Type {
  switch (type.kind) {
    case "variable":
      return variables[type.index];
    case "integer":
      return INTEGER;
    case "bytes":
      return BYTES;
    case "string":
      return STRING;
    case "bool":
      return BOOL;
    case "unit":
      return dataType(UNIT);
    case "data":
      return DATA_TYPE;
    case "value":
      return dataType(VALUE);
    case "list":
      return listType(coreType(type.element, variables));
    case "array":
      return dataType(ARRAY, [coreType(type.element, variables)]);
    case "pair":
      return dataType(PAIR, [coreType(type.first, variables), coreType(type.second, variables)]);
    case "g1":
    case "g2":
    case "mlResult":
      return dataType(CURVE_DATATYPES[type.kind]);
  }
}

/** A builtin's type in core, where each force is an erased type application. */
export function builtinType(
  { forces, parameters, result }: BuiltinRow,
  quantify = (variable: TypeVariable, body: Type): Type => ({ kind: "forall", variable, body }),
): Type {
  const variables = [A, B].slice(0, forces);
  const convert = (type: SignatureType) => coreType(type, variables.map(variableType));
  return variables.reduceRight(
    (body, variable) => quantify(variable, body),
    functionType(parameters.map(convert), convert(result)),
  );
}

/** Plutus's constructors are strict. */
export function construct(variant: Constructor, typeArguments: readonly Type[], fields: readonly Term[]): Term {
  return { kind: "construct", variant, typeArguments, fields, lazy: false };
}

export function listTerm(element: Type, items: readonly Term[]): Term {
  return items.reduceRight((tail, head) => construct(CONS, [element], [head, tail]), construct(NIL, [element], []));
}

export function constantTerm(type: ConstantType, value: Constant): Term {
  switch (type.kind) {
    case "integer":
    case "bytes":
    case "string":
    case "bool":
      return { kind: "literal", value: value as Literal };
    case "unit":
      return construct(UNIT.constructors[0], [], []);
    case "data":
      return dataTerm(value as Data);
    case "value":
      return construct(VALUE.constructors[0], [], [constantTerm(VALUE_LAYOUT, value)]);
    case "list":
    case "array": {
      const element = coreType(type.element);
      const list = listTerm(
        element,
        (value as Constant[]).map((item) => constantTerm(type.element, item)),
      );
      return type.kind === "list" ? list : construct(ARRAY.constructors[0], [element], [list]);
    }
    case "pair": {
      const types = [type.first, type.second];
      const fields = types.map((part, index) => constantTerm(part, (value as Constant[])[index]));
      return construct(
        PAIR.constructors[0],
        types.map((part) => coreType(part)),
        fields,
      );
    }
    case "g1":
    case "g2":
    case "mlResult":
      return construct(CURVE_DATATYPES[type.kind].constructors[0], [], [{ kind: "literal", value: value as Literal }]);
  }
}

export function dataTerm(data: Data): Term {
  const build = (...fields: Term[]) => construct(DATA_CONSTRUCTORS[data.kind], [], fields);
  switch (data.kind) {
    case "constr":
      return build({ kind: "literal", value: data.tag }, listTerm(DATA_TYPE, data.fields.map(dataTerm)));
    case "map": {
      const entries = data.entries.map((entry) =>
        construct(PAIR.constructors[0], [DATA_TYPE, DATA_TYPE], entry.map(dataTerm)),
      );
      return build(listTerm(ENTRY_TYPE, entries));
    }
    case "list":
      return build(listTerm(DATA_TYPE, data.items.map(dataTerm)));
    case "integer":
    case "bytes":
      return build({ kind: "literal", value: data.value });
  }
}
