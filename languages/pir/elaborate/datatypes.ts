import { errorAt } from "../../../src/core/failure.ts";
import { sameKind } from "../../../src/core/kinds.ts";
import { asData, type Datatype, dataType, STAR, type Type } from "../../../src/core/type.ts";
import type { Module, NamedType } from "../module.ts";
import type { AliasDeclaration, DataDeclaration, Declaration, TypeSyntax, Word } from "../syntax/tree.ts";
import { requireDistinct } from "./distinct.ts";
import { lazy } from "./lazy.ts";
import { type TypeScope, topScope, withTypeVariable } from "./scope.ts";
import { checkType, inferType, typeVariables } from "./types.ts";

export function destructorName({ name, destructor }: DataDeclaration): Word {
  return destructor ?? { ...name, text: `match_${name.text}` };
}

/** Declares every name first and resolves fields afterwards, so types may refer to each other in any order. */
export function declareTypes(module: Module, declarations: readonly Declaration[]): void {
  const aliases = declarations.filter((declaration) => declaration.kind === "alias");
  const datas = declarations.filter((declaration) => declaration.kind === "data");
  requireDistinct([...datas, ...aliases].map(({ name }) => name).sort((a, b) => a.start - b.start));
  requireDistinct(datas.flatMap(({ constructors }) => constructors.map(({ name }) => name)));
  const resolvers = aliases.map((alias) => declareAlias(module, alias));
  const definers = datas.map((data) => declareDatatype(module, data));
  for (const finish of [...resolvers, ...definers]) finish();
}

function declareAlias(module: Module, { name, body }: AliasDeclaration): () => Type {
  let started = false;
  const resolve = lazy(() => {
    if (started) throw errorAt(name, `The alias \`${name.text}\` contains itself.`, "A recursive type needs `data`.");
    started = true;
    return inferType(topScope(module), body);
  });
  module.define("type", name.text, {
    get type() {
      return resolve();
    },
  });
  return resolve;
}

function declareDatatype(module: Module, declaration: DataDeclaration): () => void {
  const { name, constructors } = declaration;
  requireDistinct(declaration.parameters.map((parameter) => parameter.name));
  const uses = constructors.flatMap(({ fields }) => fields.map(({ value }) => value));
  const parameters = typeVariables(declaration.parameters, uses);
  const shared = module.lookup("type", name.text).find((named) => isRedeclaredBy(declaration, named));
  const own: Datatype = { name: name.text, parameters, constructors: [], span: name };
  const datatype = (shared && asData(shared.type)?.datatype) ?? own;
  module.define("type", name.text, shared ?? { type: dataType(own) });
  module.define("value", destructorName(declaration).text, { kind: "destructor", datatype });
  return () => {
    if (!shared) defineConstructors(parameters.reduce<TypeScope>(withTypeVariable, topScope(module)), own, declaration);
    module.defineConstructors(datatype);
  };
}

function defineConstructors(scope: TypeScope, datatype: Datatype, { constructors }: DataDeclaration): void {
  for (const [tag, { name, fields: written }] of constructors.entries()) {
    requireDistinct(written.flatMap((field) => field.name ?? []));
    const fields = written.map((field) => ({ name: field.name?.text, type: checkType(scope, field.value) }));
    datatype.constructors.push({ name: name.text, datatype, tag, fields });
  }
}

/** Whether the declaration repeats a type in scope that is built from its parameters and itself alone. */
function isRedeclaredBy({ name, parameters, constructors }: DataDeclaration, { type }: NamedType): boolean {
  if (type.kind !== "data" || type.datatype.name !== name.text) return false;
  const { datatype } = type;
  const same = <A, B>(written: readonly A[], known: readonly B[], test: (a: A, b: B) => boolean): boolean =>
    written.length === known.length && written.every((item, index) => test(item, known[index]));
  const denotes = (syntax: TypeSyntax, known: Type): boolean => {
    if (known.kind === "data")
      return known.datatype === datatype && syntax.kind === "named" && syntax.name === name.text;
    if (known.kind === "variable") {
      const parameter = parameters[datatype.parameters.indexOf(known.variable)];
      return syntax.kind === "variable" && syntax.name === parameter.name.text;
    }
    if (known.kind !== "apply" || syntax.kind !== "apply") return false;
    return denotes(syntax.fn, known.fn) && denotes(syntax.argument, known.argument);
  };
  return (
    same(parameters, datatype.parameters, (written, known) => sameKind(written.kind ?? STAR, known.kind)) &&
    same(
      constructors,
      datatype.constructors,
      (written, variant) =>
        written.name.text === variant.name &&
        same(written.fields, variant.fields, (a, b) => a.name?.text === b.name && denotes(a.value, b.type)),
    )
  );
}
