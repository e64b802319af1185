import { type Constructor, type Datatype, dataType, STAR, type Type, type TypeVariable } from "./type.ts";

// The datatypes that every language shares, so that a value passes from one to another as it is.

export function variableType(variable: TypeVariable): Type {
  return { kind: "variable", variable };
}

/** Constructors are added after their datatype exists, since their fields may mention it. */
export function addConstructor(datatype: Datatype, name: string, fields: readonly Type[]): Constructor {
  const variant = { name, datatype, tag: datatype.constructors.length, fields: fields.map((type) => ({ type })) };
  datatype.constructors.push(variant);
  return variant;
}

/** A datatype with one constructor, of the same name. */
export function productDatatype(
  name: string,
  parameters: readonly TypeVariable[],
  fields: readonly Type[],
  notation?: "tuple",
): Datatype {
  const datatype: Datatype = { name, parameters, constructors: [], notation };
  addConstructor(datatype, name, fields);
  return datatype;
}

const A: TypeVariable = { name: "a", kind: STAR };
const B: TypeVariable = { name: "b", kind: STAR };

export const UNIT = productDatatype("Unit", [], [], "tuple");
export const PAIR = productDatatype("Pair", [A, B], [variableType(A), variableType(B)], "tuple");

export const LIST: Datatype = { name: "List", parameters: [A], constructors: [], notation: "list" };
export const NIL = addConstructor(LIST, "Nil", []);
export const CONS = addConstructor(LIST, "Cons", [variableType(A), listType(variableType(A))]);

export function listType(element: Type): Type {
  return dataType(LIST, [element]);
}
