import type { Span } from "../../../src/core/source.ts";
import type { Binder, MatchArm, Term } from "../../../src/core/term.ts";
import {
  type Constructor,
  type Datatype,
  dataType,
  functionType,
  instantiate,
  reduce,
  STAR,
  type Type,
} from "../../../src/core/type.ts";
import type { Typed, Value } from "../module.ts";
import type { Argument, Expression } from "../syntax/tree.ts";
import { constructValue, matchValue } from "../views/forms.ts";
import { apply, fieldBinders, forall, lambdas, typeLambdas, variable, variableType } from "./build.ts";
import { infer } from "./expressions.ts";
import { findLocal, resolveConstructor, resolveValue, type Scope } from "./scope.ts";

/**
 * What an application starts with. Constructors, destructors and `bottom` are forms of their own in the core, which
 * `saturate` builds from the first `arity` arguments, types included.
 */
export interface Head {
  readonly type: Type;
  readonly arity: number;
  saturate(types: readonly Type[], terms: readonly Term[], span: Span): Term;
}

function resolveHead(scope: Scope, expression: Expression, expected?: Type): Head {
  switch (expression.kind) {
    case "name":
      return valueHead(scope, resolveValue(scope, expression.name, expression.span), expression.span);
    case "constructor": {
      const [destructor] = scope.module.lookup("value", expression.name.text);
      if (destructor) return valueHead(scope, destructor, expression.span);
      return constructorHead(resolveConstructor(scope.module, expression, expected));
    }
    case "bottom":
      return BOTTOM;
    default:
      return plainHead(infer(scope, expression));
  }
}

/** The head at its first type arguments, as a function, for when it is given too few arguments. */
export function etaExpand(head: Head, given: readonly Type[], span: Span): Term {
  const expand = (written: Type, types: readonly Type[], terms: readonly Term[]): Term => {
    const type = reduce(written);
    const complete = types.length + terms.length === head.arity;
    if (!complete && type.kind === "forall") {
      return typeLambdas([type.variable], expand(type.body, [...types, variableType(type.variable)], terms), span);
    }
    if (complete || type.kind !== "function") return head.saturate(types, terms, span);
    const binder = { name: "_", type: type.from };
    return lambdas([binder], expand(type.to, types, [...terms, variable(binder)]), span);
  };
  const instance = given.reduce(
    (type, argument) => instantiate(reduce(type) as Type & { kind: "forall" }, argument),
    head.type,
  );
  return expand(instance, given, []);
}

function plainHead({ term, type }: Typed): Head {
  return { type, arity: 0, saturate: () => term };
}

function valueHead({ solver }: Scope, value: Value, span: Span): Head {
  switch (value.kind) {
    case "term":
      return plainHead(value.refer(span));
    case "destructor":
      return destructorHead(value.datatype);
    case "word":
      return plainHead(value.expand(undefined, span));
    case "typed":
      return {
        type: value.type,
        arity: 2,
        saturate: ([type], [operand], at) => solver.whenSolved(type, () => value.build(type, operand, at)),
      };
  }
}

/** The head of an application, and the arguments that are left for it. */
export function resolveCall(
  scope: Scope,
  fn: Expression,
  written: readonly Argument[],
  expected?: Type,
): [Head, readonly Argument[]] {
  const [value] = fn.kind === "name" && !findLocal(scope, fn.name) ? scope.module.lookup("value", fn.name) : [];
  if (value?.kind === "word") return [plainHead(value.expand(written.at(0), fn.span)), written.slice(1)];
  return [resolveHead(scope, fn, expected), written];
}

const ANY = { name: "r", kind: STAR };

const BOTTOM: Head = {
  type: { kind: "forall", variable: ANY, body: { kind: "variable", variable: ANY } },
  arity: 1,
  saturate: ([type], _, span) => ({ kind: "fail", type, message: "reached `bottom`", span }),
};

function constructorHead(variant: Constructor): Head {
  const { parameters } = variant.datatype;
  const result = dataType(variant.datatype, parameters.map(variableType));
  const fields = variant.fields.map((field) => field.type);
  return {
    type: forall(parameters, functionType(fields, result)),
    arity: parameters.length + fields.length,
    saturate: (types, terms, span) => constructValue(variant, types, terms, span),
  };
}

/** `match_T : forall parameters . T parameters -> forall r . arms -> r`. */
function destructorHead(datatype: Datatype): Head {
  const { parameters, constructors } = datatype;
  const own = parameters.map(variableType);
  const result = variableType(ANY);
  const armTypes = constructors.map(({ fields }) =>
    functionType(
      fields.map((field) => field.type),
      result,
    ),
  );
  return {
    type: forall(parameters, functionType([dataType(datatype, own)], forall([ANY], functionType(armTypes, result)))),
    arity: parameters.length + 2 + constructors.length,
    saturate(types, [scrutinee, ...handlers], span) {
      const arms = constructors.map((variant) => armOf(variant, types, handlers[variant.tag], span));
      return matchValue(datatype, { scrutinee, arms, type: types[parameters.length], span });
    },
  };
}

/** A lambda's parameters become the arm's own, which keeps the user's names for the fields. */
function armOf(variant: Constructor, typeArguments: readonly Type[], handler: Term, span: Span): MatchArm {
  const named: Binder[] = [];
  let body = handler;
  for (; named.length < variant.fields.length && body.kind === "lambda"; body = body.body) named.push(body.binder);
  const others = named.length < variant.fields.length ? fieldBinders(variant, typeArguments).slice(named.length) : [];
  body = others.reduce((fn, binder) => apply(fn, variable(binder), span), body);
  return { tag: variant.tag, fields: [...named, ...others], body };
}
