import { kindOf, sameKind } from "./kinds.ts";
import { type Hole, instantiate, reduce, type Type } from "./type.ts";

/** Equality up to renaming, beta and eta. Given `solve`, it is unification: `solve` fills a hole or refuses. */
export function sameType(left: Type, right: Type, solve?: (hole: Hole, solution: Type) => boolean): boolean {
  const a = reduce(left);
  const b = reduce(right);
  if (a === b) return true;
  if (a.kind === "hole") return solve?.(a, b) ?? false;
  if (b.kind === "hole") return solve?.(b, a) ?? false;
  if (b.kind === "lambda" && a.kind !== "lambda") return sameType(b, a, solve);
  switch (a.kind) {
    case "variable":
      return b.kind === "variable" && a.variable === b.variable;
    case "builtin":
      return b.kind === "builtin" && a.name === b.name;
    case "data":
      return b.kind === "data" && a.datatype === b.datatype;
    case "function":
      return b.kind === "function" && sameType(a.from, b.from, solve) && sameType(a.to, b.to, solve);
    case "delayed":
      return b.kind === "delayed" && sameType(a.body, b.body, solve);
    case "apply":
      return b.kind === "apply" && sameType(a.fn, b.fn, solve) && sameType(a.argument, b.argument, solve);
    case "forall": {
      if (b.kind !== "forall" || !sameKind(a.variable.kind, b.variable.kind)) return false;
      const fresh: Type = { kind: "variable", variable: { ...a.variable } };
      return sameType(instantiate(a, fresh), instantiate(b, fresh), solve);
    }
    case "lambda": {
      if (!sameKind(kindOf(a), kindOf(b))) return false;
      const fresh: Type = { kind: "variable", variable: { ...a.variable } };
      return sameType(instantiate(a, fresh), { kind: "apply", fn: b, argument: fresh }, solve);
    }
  }
}

/** Whether the type or one of its written parts passes the test. A datatype's fields are not among them. */
export function somePart(type: Type, test: (part: Type) => boolean): boolean {
  if (type.kind === "hole" && type.solution) return somePart(type.solution, test);
  if (test(type)) return true;
  switch (type.kind) {
    case "function":
      return somePart(type.from, test) || somePart(type.to, test);
    case "apply":
      return somePart(type.fn, test) || somePart(type.argument, test);
    case "delayed":
    case "forall":
    case "lambda":
      return somePart(type.body, test);
    case "variable":
    case "builtin":
    case "data":
    case "hole":
      return false;
  }
}
