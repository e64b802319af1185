import { type Recursion, run } from "../recursion.ts";
import { asArray, asObject, asString, type JsonObject } from "./json.ts";

type Shape =
  | { readonly kind: "any" | "integer" | "bytes" }
  | { readonly kind: "list"; readonly item: Schema }
  /** A Data list of fixed length. */
  | { readonly kind: "tuple"; readonly items: readonly SchemaField[] }
  | { readonly kind: "map"; readonly key: Schema; readonly value: Schema }
  | { readonly kind: "constructors"; readonly constructors: readonly SchemaConstructor[] }
  /** The kinds with a `#` are builtin constants, not Data. */
  | { readonly kind: "#integer" | "#bytes" | "#string" | "#unit" | "#boolean" }
  | { readonly kind: "#list"; readonly item: Schema }
  | { readonly kind: "#pair"; readonly left: Schema; readonly right: Schema };

/** The shape that a file claims for a value. Each definition is one object, so a recursive type is a cycle. */
export type Schema = Shape & {
  readonly title?: string;
  /** Its key among the blueprint's definitions, such as `Option$Int`. Titles repeat; keys do not. */
  readonly definition?: string;
};

export interface SchemaField {
  readonly title?: string;
  readonly schema: Schema;
}

export interface SchemaConstructor {
  readonly index: number;
  readonly title?: string;
  readonly fields: readonly SchemaField[];
}

export const ANY_DATA: Schema = { kind: "any" };

export function isData(schema: Schema): boolean {
  return !schema.kind.startsWith("#");
}

const LEAVES = ["integer", "bytes", "#integer", "#bytes", "#string", "#unit", "#boolean"] as const;

/** The key that a JSON pointer names among the definitions. */
function referencedKey(json: unknown): string | undefined {
  const pointer = asString(asObject(json)?.$ref);
  return pointer
    ?.replace(/^#\/(definitions|\$defs)\//, "")
    .replaceAll("~1", "/")
    .replaceAll("~0", "~");
}

/**
 * Resolves the CIP-57 schemas of one blueprint. A schema is only a view of Data, never an assumption, so whatever
 * is missing or not understood is safely read as any Data.
 */
export function schemaResolver(definitions: JsonObject): (json: unknown) => Schema {
  const resolved = new Map<string, Schema>();

  function* resolve(written: unknown): Recursion<Schema> {
    let json = written;
    let definition: string | undefined;
    const aliases = new Set<string>();
    for (let key = referencedKey(json); key !== undefined && !aliases.has(key); key = referencedKey(json)) {
      aliases.add(key);
      definition = key;
      json = definitions[key];
    }
    const known = definition !== undefined && resolved.get(definition);
    if (known) return known;
    const node = asObject(json) ?? {};
    // Registered before its parts are read, which may lead back to it.
    const schema: Schema = { kind: "any", title: asString(node.title), definition };
    if (definition !== undefined) resolved.set(definition, schema);
    return Object.assign(schema, yield* shapeOf(node));
  }

  function* shapeOf(node: JsonObject): Generator<Recursion<Schema>, Shape, Schema> {
    const leaf = LEAVES.find((kind) => kind === node.dataType);
    if (leaf) return { kind: leaf };
    switch (node.dataType) {
      case "list":
        if (Array.isArray(node.items)) return { kind: "tuple", items: yield* fieldsOf(node.items) };
        return { kind: "list", item: yield resolve(node.items) };
      case "map":
        return { kind: "map", key: yield resolve(node.keys), value: yield resolve(node.values) };
      case "#list":
        return { kind: "#list", item: yield resolve(node.items) };
      case "#pair":
        return { kind: "#pair", left: yield resolve(node.left), right: yield resolve(node.right) };
      default:
        return yield* constructorsOf(asArray(node.anyOf ?? node.oneOf) ?? [node]);
    }
  }

  function* constructorsOf(alternatives: readonly unknown[]): Generator<Recursion<Schema>, Shape, Schema> {
    const constructors: SchemaConstructor[] = [];
    for (const alternative of alternatives) {
      const key = referencedKey(alternative);
      const { index, title, fields } = asObject(key === undefined ? alternative : definitions[key]) ?? {};
      if (typeof index !== "number" || !Number.isSafeInteger(index) || index < 0) return ANY_DATA;
      constructors.push({ index, title: asString(title), fields: yield* fieldsOf(asArray(fields) ?? []) });
    }
    return constructors.length > 0 ? { kind: "constructors", constructors } : ANY_DATA;
  }

  function* fieldsOf(written: readonly unknown[]): Generator<Recursion<Schema>, SchemaField[], Schema> {
    const fields: SchemaField[] = [];
    for (const field of written) fields.push({ title: asString(asObject(field)?.title), schema: yield resolve(field) });
    return fields;
  }

  return (json) => run(resolve(json));
}
