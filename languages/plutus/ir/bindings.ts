import type { Definition, Term } from "../../../src/core/term.ts";
import type { Type } from "../../../src/core/type.ts";
import type { Context } from "./context.ts";
import { bindDatatypes } from "./datatype-bindings.ts";
import { plainHead } from "./heads.ts";
import { isValue, reference, strictLet, type Typed, use } from "./terms.ts";
import type { IrBinding, IrTermOf, TermBinding } from "./tree.ts";

/** Puts a body under bindings. */
type Enclose = (body: Term) => Term;

export function lowerLet(context: Context, tree: IrTermOf<"let">, expected: Type | undefined, isTop: boolean): Typed {
  return context.types.scope.nested(() =>
    context.scope.nested(() => {
      const groups = tree.recursive ? [tree.bindings] : tree.bindings.map((binding) => [binding]);
      const enclosures = groups.map((group) => bindGroup(context, group, tree.recursive, isTop));
      const { term, type } = context.infer(tree.body, expected, isTop);
      return { term: enclosures.reduceRight((body, enclose) => enclose(body), term), type };
    }),
  );
}

function bindGroup(context: Context, group: readonly IrBinding[], recursive: boolean, isTop: boolean): Enclose {
  bindDatatypes(
    context,
    group.filter((binding) => binding.kind === "datatype"),
  );
  for (const binding of group) {
    if (binding.kind === "type") context.types.scope.bind(binding.name, context.types.resolve(binding.value));
  }
  const bindings = group.filter((binding) => binding.kind === "term");
  if (bindings.length === 0) return (body) => body;
  return isTop || recursive ? bindLazily(context, bindings, recursive, isTop) : bindLocal(context, bindings[0]);
}

function checkValue(context: Context, binding: TermBinding, type: Type): Term {
  const outer = context.within;
  context.within = { binding, outer };
  const value = context.check(binding.value, type);
  context.within = outer;
  return value;
}

function bindLocal(context: Context, binding: TermBinding): Enclose {
  const binder = { name: context.termNames.plain(binding.name), type: context.types.resolve(binding.type) };
  const value = checkValue(context, binding, binder.type);
  context.scope.bind(binding.name, plainHead(use(binder), binding));
  return (body) => ({ kind: "let", binder, value, body, lazy: !binding.strict, span: binding.span });
}

/** Definitions and recursive bindings are lazy in core, so a strict one that could fail is demanded before the body. */
function bindLazily(context: Context, bindings: readonly TermBinding[], recursive: boolean, isTop: boolean): Enclose {
  const values: Term[] = [];
  const binders = bindings.map(
    ({ name, type, span }, index): Definition => ({
      name: isTop ? context.termNames.unique(name) : context.termNames.plain(name),
      type: context.types.resolve(type),
      span,
      get body() {
        return values[index];
      },
    }),
  );
  const uses = binders.map(isTop ? reference : use);
  const bindAll = () => {
    for (const [index, it] of bindings.entries()) context.scope.bind(it.name, plainHead(uses[index], it));
  };
  if (recursive) bindAll();
  for (const [index, binding] of bindings.entries()) values.push(checkValue(context, binding, binders[index].type));
  if (!recursive) bindAll();
  if (isTop) context.definitions.push(...binders);
  const demanded = uses.filter((_, index) => bindings[index].strict && !isValue(values[index]));
  return (inner) => {
    const body = demanded.reduceRight((rest, { term, type }) => strictLet({ name: "_", type }, term, rest), inner);
    return isTop ? body : { kind: "letrec", bindings: binders.map((binder) => ({ binder, value: binder.body })), body };
  };
}
