import { type Kind, STAR, type Type, type TypeVariable } from "./type.ts";

export function sameKind(a: Kind, b: Kind): boolean {
  if (a.kind === "star" || b.kind === "star") return a.kind === b.kind;
  return sameKind(a.from, b.from) && sameKind(a.to, b.to);
}

/** The kind of something that takes these parameters and then has the kind `result`. */
export function kindOver(parameters: readonly TypeVariable[], result: Kind = STAR): Kind {
  return parameters.reduceRight<Kind>((to, parameter) => ({ kind: "arrow", from: parameter.kind, to }), result);
}

/** The kind of a well-formed type. It looks only at the head, and checks nothing. */
export function kindOf(type: Type): Kind {
  switch (type.kind) {
    case "variable":
      return type.variable.kind;
    case "hole":
      return type.solutionKind;
    case "data":
      return kindOver(type.datatype.parameters);
    case "lambda":
      return kindOver([type.variable], kindOf(type.body));
    case "apply": {
      const fn = kindOf(type.fn);
      return fn.kind === "arrow" ? fn.to : fn;
    }
    case "builtin":
    case "function":
    case "delayed":
    case "forall":
      return STAR;
  }
}

export function showKind(kind: Kind): string {
  if (kind.kind === "star") return "Type";
  return `${kind.from.kind === "arrow" ? `(${showKind(kind.from)})` : "Type"} -> ${showKind(kind.to)}`;
}
