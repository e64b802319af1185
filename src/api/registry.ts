import type { Language } from "../core/language.ts";
import type { Primitive } from "../symeval/primitive.ts";
import { extensionOf, PROPERTY_EXTENSION } from "./file-kinds.ts";
import { mistake } from "./mistake.ts";

interface Registration {
  readonly extensions: readonly string[];
  /** A language is imported only when a file needs it: start-up is most of a small run. */
  readonly load: () => Promise<Language<Primitive>>;
}

const LANGUAGES: readonly Registration[] = [
  { extensions: [".pir", PROPERTY_EXTENSION], load: async () => (await import("../../languages/pir/index.ts")).pir },
];

export function languageFor(file: string): Promise<Language<Primitive>> {
  const registration = LANGUAGES.find(({ extensions }) => extensions.includes(extensionOf(file)));
  if (registration) return registration.load();
  const known = LANGUAGES.flatMap(({ extensions }) => extensions).join(", ");
  throw mistake(`Cannot tell what kind of file ${file} is.`, `pirou reads files that end in ${known}.`);
}
