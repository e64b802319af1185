import type { Constructor, Datatype } from "../../../src/core/type.ts";
import { Module } from "../../pir/module.ts";
import {
  type Alternative,
  BOOL_LAYOUT,
  BYTES_LAYOUT,
  DATA_LAYOUT,
  declareListRecord,
  declareView,
  INTEGER_LAYOUT,
  type Layout,
  listLayout,
  mapLayout,
  tupleLayout,
} from "../../pir/views/layout.ts";
import type { Schema, SchemaConstructor, SchemaField } from "../../plutus/files/schema.ts";
import type { Argument, Script } from "../../plutus/files/script.ts";
import { type Constructors, ledgerShape } from "./ledger-shapes.ts";
import { distinctNames, lowerName, nameGiver, typeNameChoices, upperName } from "./names.ts";

/** A datatype that has yet to be named: names are chosen once all are known. */
interface Draft {
  readonly schema: Schema;
  readonly constructors: readonly SchemaConstructor[];
  readonly choices: readonly string[];
  readonly datatype: { name: string } & Datatype;
  readonly alternatives: Alternative[];
  readonly fields: (readonly Layout[])[];
}

/** The types of one file's schemas. It makes datatypes only; the terms that read them are made where they are used. */
export class SchemaTypes {
  /** The types, constructors and fields. */
  readonly module: Module;
  /** An inline schema goes by its text, so that writing it twice makes one type. */
  private readonly layouts = new Map<Schema | string, Layout>();
  private readonly drafts: Draft[] = [];

  /** A type does not take a name that `others` has. */
  constructor(path: string, scripts: readonly Script[], others: Module) {
    this.module = new Module(path);
    for (const script of scripts) {
      for (const argument of argumentsOf(script)) this.layoutOf(argument.schema, argument.name);
    }
    const choices = this.drafts.map((draft) => draft.choices);
    const names = distinctNames(choices, (name) => others.lookup("type", name).length > 0);
    for (const [index, draft] of this.drafts.entries()) this.finish(draft, names[index]);
  }

  get datatypes(): readonly Datatype[] {
    return this.drafts.map(({ datatype }) => datatype);
  }

  /** `role` names a type that has no title. */
  layoutOf(schema: Schema, role = ""): Layout {
    const key = schema.definition === undefined ? textOf(schema) : schema;
    const known = this.layouts.get(key);
    if (known) return known;
    // Only a view can contain itself. Any other schema that does is plain data from there on.
    this.layouts.set(key, DATA_LAYOUT);
    const layout = this.convert(schema, role, key);
    this.layouts.set(key, layout);
    return layout;
  }

  /** The types that a script's arguments mention, each by its plainest name, where only one of them wants it. */
  plainNames(script: Script): Map<string, Datatype> {
    const reached = new Set<Schema>(argumentsOf(script).map(({ schema }) => schema));
    for (const schema of reached) for (const part of partsOf(schema)) reached.add(part);
    const drafts = this.drafts.filter(({ schema }) => reached.has(schema));
    const alone = drafts.filter(
      ({ choices }) => drafts.filter((other) => other.choices[0] === choices[0]).length === 1,
    );
    return new Map(alone.map(({ choices, datatype }) => [choices[0], datatype]));
  }

  private convert(schema: Schema, role: string, key: Schema | string): Layout {
    const part = (inner: Schema): Layout => this.layoutOf(inner, role);
    switch (schema.kind) {
      case "any":
      case "#unit":
        return DATA_LAYOUT;
      case "integer":
      case "#integer":
        return INTEGER_LAYOUT;
      case "bytes":
      case "#bytes":
      case "#string":
        return BYTES_LAYOUT;
      case "#boolean":
        return BOOL_LAYOUT;
      case "list":
      case "#list":
        return listLayout(part(schema.item));
      case "map":
        return mapLayout(part(schema.key), part(schema.value));
      case "#pair":
        return tupleLayout([part(schema.left), part(schema.right)]);
      case "tuple":
        if (schema.items.some(({ title }) => title)) return this.listRecord(schema, schema.items, role);
        // Pir has no tuple of one member.
        return schema.items.length > 1
          ? tupleLayout(schema.items.map((item) => part(item.schema)))
          : listLayout(schema.items[0] ? part(schema.items[0].schema) : DATA_LAYOUT);
      case "constructors": {
        const own = ledgerShape(schema, part);
        if (own?.kind === "tagged") this.defineSynonyms(schema, own.alternatives);
        return own ?? this.view(schema, role, key);
      }
    }
  }

  /** The blueprint's names for the parts of a ledger type stay usable beside Cardano's. */
  private defineSynonyms({ constructors }: Constructors, alternatives: readonly Alternative[]): void {
    for (const { variant, index } of alternatives) {
      const { title, fields } = constructors[index];
      if (title) this.module.define("variant", upperName(title), variant);
      for (const [position, field] of fields.entries()) {
        if (!field.title) continue;
        this.module.define("synonym", lowerName(field.title), { variant, position });
        this.module.define("field", lowerName(field.title), variant.datatype);
      }
    }
  }

  private view(schema: Constructors, role: string, key: Schema | string): Layout {
    const draft = this.draft(schema, schema.constructors, role);
    const view = declareView(draft.datatype, () => draft.alternatives);
    this.layouts.set(key, view);
    draft.fields.push(...schema.constructors.map(({ fields }) => this.layoutsOf(fields)));
    return view;
  }

  private listRecord(schema: Schema, fields: readonly SchemaField[], role: string): Layout {
    const draft = this.draft(schema, [{ index: 0, fields }], role);
    draft.fields.push(this.layoutsOf(fields));
    return declareListRecord(draft.datatype, draft.fields[0]);
  }

  private layoutsOf(fields: readonly SchemaField[]): Layout[] {
    return fields.map((field) => this.layoutOf(field.schema, field.title));
  }

  private draft(schema: Schema, constructors: readonly SchemaConstructor[], role: string): Draft {
    const only = constructors.length === 1 ? constructors[0].title : undefined;
    const datatype = { name: "", parameters: [], constructors: [] };
    const choices = typeNameChoices(schema, only ?? role);
    const draft: Draft = { schema, constructors, choices, datatype, alternatives: [], fields: [] };
    this.drafts.push(draft);
    return draft;
  }

  private finish({ constructors, datatype, alternatives, fields }: Draft, name: string): void {
    datatype.name = name;
    const constructorName = nameGiver();
    for (const [tag, written] of constructors.entries()) {
      const untitled = constructors.length === 1 ? name : `${name}${written.index}`;
      const names = fieldNames(written);
      const variant: Constructor = {
        name: constructorName(upperName(written.title) || untitled),
        datatype,
        tag,
        fields: fields[tag].map(({ type }, position) => ({ name: names[position], type })),
      };
      datatype.constructors.push(variant);
      alternatives.push({ variant, index: written.index, fields: fields[tag] });
    }
    this.module.define("type", name, { type: { kind: "data", datatype } });
    this.module.defineConstructors(datatype);
  }
}

/** For the spending half of an old Aiken multi-validator, the redeemer is what the wrapper holds. */
export function redeemerSchema({ redeemer, wrapsRedeemer }: Script): Schema | undefined {
  const schema = redeemer?.schema;
  return wrapsRedeemer && schema?.kind === "constructors" ? schema.constructors[0].fields[0]?.schema : schema;
}

function argumentsOf(script: Script): Argument[] {
  const redeemer = redeemerSchema(script);
  return [
    ...(script.datum ? [{ name: "datum", schema: script.datum.schema }] : []),
    ...(redeemer ? [{ name: "redeemer", schema: redeemer }] : []),
    ...(script.parameters ?? []),
  ];
}

/** A constructor has names for all its fields or for none. */
function fieldNames({ fields }: SchemaConstructor): string[] {
  if (fields.every(({ title }) => !title)) return [];
  const give = nameGiver();
  return fields.map(({ title }, position) => give(title ? lowerName(title) : `field${position}`));
}

function partsOf(schema: Schema): Schema[] {
  if (schema.kind === "list" || schema.kind === "#list") return [schema.item];
  if (schema.kind === "map") return [schema.key, schema.value];
  if (schema.kind === "#pair") return [schema.left, schema.right];
  if (schema.kind === "tuple") return schema.items.map((item) => item.schema);
  return schema.kind === "constructors"
    ? schema.constructors.flatMap(({ fields }) => fields.map((it) => it.schema))
    : [];
}

/** It stops at definitions, through which every cycle goes. */
function textOf(schema: Schema): string {
  return JSON.stringify(schema, (_, part) => (typeof part?.definition === "string" ? { $ref: part.definition } : part));
}
