import type { Property } from "../../../src/core/property.ts";
import { type Definition, subterms, type Term } from "../../../src/core/term.ts";

/** The byte strings that the solver did not choose: those in the scripts' code, their parameters and the property. */
export function givenBytes({ premises, conclusions }: Property, scripts: Term): Uint8Array[] {
  const pending: Term[] = [scripts, ...[...premises, ...conclusions].map(({ term }) => term)];
  const visited = new Set<Definition>();
  const found: Uint8Array[] = [];
  for (let term = pending.pop(); term; term = pending.pop()) {
    if (term.kind === "literal" && term.value instanceof Uint8Array) found.push(term.value);
    if (term.kind === "global" && !visited.has(term.definition)) pending.push(term.definition.body);
    if (term.kind === "global") visited.add(term.definition);
    pending.push(...subterms(term));
  }
  return found;
}
