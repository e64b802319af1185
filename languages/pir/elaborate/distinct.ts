import { clash } from "../../../src/core/failure.ts";
import type { Word } from "../syntax/tree.ts";

/** Refuses a name that comes twice, showing both. `problem` completes the sentence that starts with the name. */
export function requireDistinct(names: readonly Word[], problem = "is defined twice"): void {
  if (names.length < 2) return;
  const seen = new Map<string, Word>();
  for (const name of names) {
    const first = seen.get(name.text);
    if (first) throw clash(first, name, `\`${name.text}\` ${problem}.`, "Rename or remove one of them.");
    seen.set(name.text, name);
  }
}
