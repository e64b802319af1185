/** Compiles Helios validators into a CIP-57 blueprint, which Helios does not write itself. */
import { readFileSync } from "node:fs";
import { Program, VERSION } from "@helios-lang/compiler";
import { hex, inByteString } from "./bytes.js";

const BUILT_IN = {
  Data: {},
  Int: { dataType: "integer" },
  Time: { dataType: "integer" },
  PubKeyHash: { dataType: "bytes" },
};

/** Adds each enum, or lone variant of one, to `definitions`. */
function schemaOf(type, definitions) {
  if (type.kind === "internal" && type.name in BUILT_IN) return BUILT_IN[type.name];
  const variants = type.kind === "variant" ? [type] : type.variantTypes;
  if (!variants) throw new Error(`No CIP-57 schema is known for the Helios type ${type.name}.`);
  const anyOf = variants.map(({ name, tag, fieldTypes }) => ({
    title: name,
    dataType: "constructor",
    index: tag,
    fields: fieldTypes.map((field) => ({ title: field.name, ...schemaOf(field.type, definitions) })),
  }));
  definitions[type.name] = { title: type.name, anyOf };
  return { $ref: `#/definitions/${type.name}` };
}

/** The sources are spending validators that declare the same types. */
export function heliosBlueprint(title, paths) {
  const definitions = {};
  const validators = paths.map((path) => {
    const program = new Program(readFileSync(path, "utf8"));
    const [datum, redeemer] = program.entryPoint.mainArgTypes.map((type) => schemaOf(type.toSchema(), definitions));
    const compiled = program.compile({ optimize: true, withAlt: false });
    return {
      title: `${title}.${program.name}.spend`,
      datum: { title: "datum", schema: datum },
      redeemer: { title: "redeemer", schema: redeemer },
      compiledCode: hex(inByteString(compiled.toFlat())),
      hash: hex(compiled.hash()),
    };
  });
  return {
    preamble: { title, plutusVersion: "v2", compiler: { name: "Helios", version: VERSION } },
    validators,
    definitions,
  };
}
