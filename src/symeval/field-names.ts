import { type Definition, subterms, type Term } from "../core/term.ts";
import { asData, type Constructor } from "../core/type.ts";

/** Names the parts of inputs as the user would: by a record's field, else by what the user's own patterns call it. */
export class FieldNames {
  private readonly fromPatterns = new Map<Constructor, (string | undefined)[]>();
  private readonly visited = new Set<Definition>();

  constructor(terms: readonly Term[]) {
    for (const term of terms) this.collect(term);
  }

  /** What follows a value's name to name one of its fields, such as `.mint`, `.0` or `.Just`. */
  step(variant: Constructor, index: number): string {
    const declared = variant.fields[index].name;
    if (declared !== undefined) return `.${declared}`;
    const prefix = variant.datatype.constructors.length > 1 ? `.${variant.name}` : "";
    // A wrapper's only field needs no name of its own.
    return variant.fields.length === 1 ? prefix : `${prefix}.${this.fromPatterns.get(variant)?.[index] ?? index}`;
  }

  private collect(term: Term): void {
    if (term.kind === "global" && !this.visited.has(term.definition)) {
      this.visited.add(term.definition);
      this.collect(term.definition.body);
    }
    const matched = term.kind === "match" && term.scrutinee.kind === "variable" && asData(term.scrutinee.binder.type);
    // What a pattern calls the fields of a generic type, such as a pair, says nothing of its other uses.
    if (matched && matched.typeArguments.length === 0) {
      for (const { tag, fields } of term.arms) {
        const variant = matched.datatype.constructors[tag];
        const names = this.fromPatterns.get(variant) ?? [];
        for (const [index, { name }] of fields.entries()) {
          if (/^\p{Ll}/u.test(name) && !names.includes(name)) names[index] ??= name;
        }
        this.fromPatterns.set(variant, names);
      }
    }
    for (const part of subterms(term)) this.collect(part);
  }
}
