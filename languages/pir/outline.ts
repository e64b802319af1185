import type { EntryOutline, Outline } from "../../src/core/language.ts";
import type { Property } from "../../src/core/property.ts";
import { showType, showTypeArgument, showTypeVariable } from "../../src/core/show-type.ts";
import { excerpt } from "../../src/core/source.ts";
import type { Definition } from "../../src/core/term.ts";
import { type Constructor, type Datatype, reduce, type Type } from "../../src/core/type.ts";
import type { LoadedFile } from "./loader.ts";
import type { Module } from "./module.ts";
import { defaultEntry, parameterNames } from "./properties/entry.ts";

export function outlineEntries(program: Module): EntryOutline[] {
  const entries = program.definitions();
  const chosen = defaultEntry(entries);
  return entries.map((entry) => outlineEntry(entry, entry === chosen));
}

export function outlineProperties(properties: readonly Property[]): Outline["properties"] {
  return properties.map(({ name, kind, entry }) => ({ name, kind, entry }));
}

export function outlineDatatype(datatype: Datatype): Outline["types"][number] {
  return { name: datatype.name, declaration: showDatatype(datatype) };
}

/** A file's own types, then those of all that it imports. */
export function outlineTypes(root: LoadedFile): Outline["types"] {
  const files = new Set([root]);
  for (const file of files) for (const imported of file.imports) files.add(imported);
  return [...files].flatMap(ownTypes);
}

function ownTypes({ module, declarations }: LoadedFile): Outline["types"] {
  return declarations
    .filter((declaration) => declaration.kind === "data" || declaration.kind === "alias")
    .map(({ kind, name: { text: name } }) => {
      const [{ type }] = module.own("type", name);
      const isData = kind === "data" && type.kind === "data";
      return { name, declaration: isData ? showDatatype(type.datatype) : showAlias(name, type) };
    });
}

function outlineEntry(definition: Definition, isDefault: boolean): EntryOutline {
  const nameAt = parameterNames(definition);
  const parameters: { name: string; type: string }[] = [];
  let type = reduce(definition.type);
  while (type.kind === "forall" || type.kind === "function") {
    if (type.kind === "function") parameters.push({ name: nameAt(parameters.length), type: showType(type.from) });
    type = reduce(type.kind === "forall" ? type.body : type.to);
  }
  const { name, span } = definition;
  const at = span && excerpt(span);
  return { name, type: showType(definition.type), parameters, result: showType(type), isDefault, at };
}

function showDatatype({ name, parameters, constructors }: Datatype): string {
  const head = ["data", name, ...parameters.map(showTypeVariable)].join(" ");
  return constructors.length === 0 ? head : `${head} = ${constructors.map(showConstructor).join(" | ")}`;
}

function showConstructor({ name, fields }: Constructor): string {
  if (!fields[0]?.name) return [name, ...fields.map((field) => showTypeArgument(field.type))].join(" ");
  return `${name} { ${fields.map((field) => `${field.name} : ${showType(field.type)}`).join(", ")} }`;
}

function showAlias(head: string, type: Type): string {
  if (type.kind === "lambda") return showAlias(`${head} ${showTypeVariable(type.variable)}`, type.body);
  return `type ${head} = ${showType(type)}`;
}
