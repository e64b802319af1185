import { kindOver, sameKind } from "../../../src/core/kinds.ts";
import { BOOL, type Constructor, type Datatype, dataType, reduce, type Type } from "../../../src/core/type.ts";
import { sameType } from "../../../src/core/type-equality.ts";
import { addConstructor, variableType } from "../datatypes.ts";
import type { Context } from "./context.ts";
import { constructorHead, matcherHead, plainHead } from "./heads.ts";
import { standardConstructors } from "./standard.ts";
import type { DatatypeBinding } from "./tree.ts";

/** Binds the types, constructors and matchers of datatypes that may mention each other. */
export function bindDatatypes(context: Context, group: readonly DatatypeBinding[]): void {
  if (group.length === 1 && isBool(context, group[0])) {
    bindBool(context, group[0]);
    return;
  }
  const standard = standardCopy(context, group);
  const datatypes = standard ? [standard[0].datatype] : (earlierCopies(context, group) ?? declare(context, group));
  bindTypes(context, group, datatypes);
  for (const [index, { constructors, matcher }] of group.entries()) {
    const datatype = datatypes[index];
    const { parameters } = datatype;
    const variants = standard ?? datatype.constructors;
    for (const [position, variant] of variants.entries()) {
      context.scope.bind(constructors[position].name, constructorHead(variant));
    }
    const tags = variants.map(({ tag }) => tag);
    context.scope.bind(matcher, matcherHead(parameters, dataType(datatype, parameters.map(variableType)), tags));
  }
}

/** Pir's own constructors in the declared order, where the declaration is of one of Pir's types. */
function standardCopy(context: Context, group: readonly DatatypeBinding[]): readonly Constructor[] | undefined {
  const variants =
    context.reading.standardTypes && group.length === 1 && standardConstructors(namesOf(context, group[0]));
  if (!variants) return undefined;
  const { datatype } = variants[0];
  if (!sameKind(kindOver(group[0].parameters), kindOver(datatype.parameters))) return undefined;
  return haveFields(variants, resolveFields(context, group, [datatype])[0]) ? variants : undefined;
}

function haveFields(variants: readonly Constructor[], alternatives: readonly (readonly Type[])[]): boolean {
  return variants.every(
    ({ fields }, index) =>
      fields.length === alternatives[index].length &&
      fields.every(({ type }, position) => sameType(type, alternatives[index][position])),
  );
}

function bindTypes({ types }: Context, group: readonly DatatypeBinding[], datatypes: readonly Datatype[]): void {
  for (const [index, { name }] of group.entries()) types.scope.bind(name, dataType(datatypes[index]));
}

function namesOf({ typeNames, termNames }: Context, { name, constructors }: DatatypeBinding): string {
  return [typeNames.plain(name), ...constructors.map((variant) => termNames.plain(variant.name))].join(" ");
}

/** For each binding and each of its constructors, the types of the fields, were the bindings these datatypes. */
function resolveFields(
  context: Context,
  group: readonly DatatypeBinding[],
  datatypes: readonly Datatype[],
): Type[][][] {
  const { types } = context;
  return group.map(({ parameters, constructors }, index) =>
    types.scope.nested(() => {
      bindTypes(context, group, datatypes);
      for (const [position, { name }] of parameters.entries()) {
        types.scope.bind(name, variableType(datatypes[index].parameters[position]));
      }
      return constructors.map((variant) => parameterTypes(types.resolve(variant.type)));
    }),
  );
}

function parameterTypes(written: Type): Type[] {
  const type = reduce(written);
  return type.kind === "function" ? [type.from, ...parameterTypes(type.to)] : [];
}

function declare(context: Context, group: readonly DatatypeBinding[]): Datatype[] {
  const { typeNames, termNames } = context;
  const datatypes = group.map(
    ({ name, parameters, span }): Datatype => ({
      name: typeNames.unique(name),
      parameters: parameters.map((parameter) => ({ ...parameter, name: typeNames.plain(parameter.name) })),
      constructors: [],
      span,
    }),
  );
  for (const [index, alternatives] of resolveFields(context, group, datatypes).entries()) {
    const [binding, datatype] = [group[index], datatypes[index]];
    for (const [tag, fields] of alternatives.entries())
      addConstructor(datatype, termNames.unique(binding.constructors[tag].name), fields);
    context.datatypes.push({ names: namesOf(context, binding), datatype });
  }
  return datatypes;
}

/** A script and an argument that is applied to it are compiled apart, and each declares the datatypes they share. */
function earlierCopies(context: Context, group: readonly DatatypeBinding[]): Datatype[] | undefined {
  const copies = group.map((binding) => {
    const wanted = namesOf(context, binding);
    const kind = kindOver(binding.parameters);
    return context.datatypes.findLast(
      ({ names, datatype }) => names === wanted && sameKind(kind, kindOver(datatype.parameters)),
    )?.datatype;
  });
  if (!copies.every((copy) => copy !== undefined)) return undefined;
  const agree = resolveFields(context, group, copies).every((alternatives, index) =>
    haveFields(copies[index].constructors, alternatives),
  );
  return agree ? copies : undefined;
}

/** Older compilers declare Haskell's `Bool` themselves. As core's Bool it can be a property's result or clause. */
function isBool(context: Context, binding: DatatypeBinding): boolean {
  const isEnumeration =
    binding.parameters.length === 0 && binding.constructors.every(({ type }) => type.kind === "name");
  return isEnumeration && namesOf(context, binding) === "Bool True False";
}

function bindBool({ types, scope }: Context, { name, constructors, matcher }: DatatypeBinding): void {
  types.scope.bind(name, BOOL);
  for (const [tag, variant] of constructors.entries()) {
    scope.bind(variant.name, plainHead({ term: { kind: "literal", value: tag === 0 }, type: BOOL }));
  }
  scope.bind(matcher, matcherHead([], BOOL));
}
