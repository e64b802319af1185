import { attempt } from "../core/failure.ts";
import type { Language } from "../core/language.ts";
import { readSource } from "../core/read-source.ts";
import { extensionOf, PROPERTY_EXTENSION, SCRIPT_EXTENSIONS, type Target, targetOf } from "../core/target.ts";
import type { Primitive } from "../symeval/primitive.ts";
import { mistake } from "./mistake.ts";

interface Registration {
  readonly extensions: readonly string[];
  /** Whether a file with any other extension is one of the language's, going by its content. */
  readonly recognises?: (target: Target) => Promise<boolean>;
  /** A language is imported only when a file needs it: start-up is most of a small run. */
  readonly load: (target: Target) => Promise<Language<Primitive>>;
}

const LANGUAGES: readonly Registration[] = [
  {
    // A property file is its own target only when it has none, which Pir's loader reports.
    extensions: [".pir", PROPERTY_EXTENSION],
    async load({ path, wantedAt }) {
      const { plutusIrSyntax } = await import("../../languages/plutus/ir/detect.ts");
      return plutusIrSyntax(readSource(path, wantedAt).text)
        ? (await import("../../languages/cardano/front/plutus-ir.ts")).plutusIr
        : (await import("../../languages/pir/index.ts")).pir;
    },
  },
  {
    extensions: SCRIPT_EXTENSIONS,
    async recognises({ path }) {
      const { readScripts } = await import("../../languages/plutus/files/read.ts");
      return attempt(path, () => readScripts(path))._tag === "Right";
    },
    load: async () => (await import("../../languages/cardano/index.ts")).cardano,
  },
];

/** A property file goes to the language of the program that it speaks of. */
export async function languageFor(file: string): Promise<Language<Primitive>> {
  const target = targetOf(file);
  const byName = LANGUAGES.find(({ extensions }) => extensions.includes(extensionOf(target.path)));
  if (byName) return byName.load(target);
  for (const { recognises, load } of LANGUAGES) if (await recognises?.(target)) return load(target);
  const known = LANGUAGES.flatMap(({ extensions }) => extensions.filter(Boolean)).join(", ");
  throw mistake(`Cannot tell what kind of file ${target.path} is.`, `pirou reads files that end in ${known}.`);
}
