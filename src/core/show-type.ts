import { showKind } from "./kinds.ts";
import { asData, instantiate, reduce, type Type, type TypeVariable } from "./type.ts";
import { somePart } from "./type-equality.ts";

/** A type in Pir's syntax. What inference has not found yet shows as `_`. */
export function showType(written: Type): string {
  const type = reduce(written);
  switch (type.kind) {
    case "variable":
      return type.variable.name;
    case "builtin":
      return type.name;
    case "hole":
      return "_";
    case "data":
    case "apply": {
      const members = tupleMembers(type);
      if (members) return `(${members.map(showType).join(", ")})`;
      return type.kind === "data" ? type.datatype.name : `${showOperand(type.fn)} ${showTypeArgument(type.argument)}`;
    }
    case "function":
      return `${showOperand(type.from)} -> ${showType(type.to)}`;
    case "delayed":
      return `Delayed ${showTypeArgument(type.body)}`;
    case "forall":
    case "lambda":
      return showBinders(type);
  }
}

/** A type in parentheses, unless it is a single word or a tuple. */
export function showTypeArgument(written: Type): string {
  const type = reduce(written);
  const bare = ["variable", "builtin", "hole", "data"].includes(type.kind) || tupleMembers(type);
  return bare ? showType(type) : `(${showType(type)})`;
}

export function showTypeVariable({ name, kind }: TypeVariable): string {
  return kind.kind === "star" ? name : `(${name} : ${showKind(kind)})`;
}

function showOperand(type: Type): string {
  return reduce(type).kind === "apply" ? showType(type) : showTypeArgument(type);
}

function showBinders(outer: Type & { kind: "forall" | "lambda" }): string {
  const binders: string[] = [];
  let body: Type = outer;
  while (body.kind === outer.kind && "variable" in body) {
    const variable = { ...body.variable, name: unambiguousName(body.variable, body.body) };
    binders.push(showTypeVariable(variable));
    body = reduce(instantiate(body, { kind: "variable", variable }));
  }
  return `${outer.kind === "forall" ? "forall " : "\\"}${binders.join(" ")} . ${showType(body)}`;
}

function unambiguousName(variable: TypeVariable, body: Type): string {
  let { name } = variable;
  const isRival = (part: Type): boolean =>
    part.kind === "variable" && part.variable !== variable && part.variable.name === name;
  while (somePart(body, isRival)) name += "'";
  return name;
}

function tupleMembers(type: Type): readonly Type[] | undefined {
  const data = asData(type);
  const complete = data?.datatype.notation === "tuple" && data.typeArguments.length === data.datatype.parameters.length;
  return complete ? data.typeArguments : undefined;
}
