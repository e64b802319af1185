import { Formula } from "../smt/formula.ts";
import { TripleTable } from "../smt/triple-table.ts";
import { Choice, Closure, Constructed, LazyChoice, partsOf, Thunk, Union, type Value } from "./value.ts";

/** Numbers values so that those built the same way from the same parts get the same number. */
export class Identities {
  private readonly table = new TripleTable();
  private readonly heads = new Map<object, number>();
  private uniques = 0;

  of(value: Value): number {
    if (value instanceof Formula) return -value.id;
    if (value.identity === 0) {
      const head = headOf(value);
      value.identity = head ? this.ofCall(head, partsOf(value)) : this.unique();
    }
    return value.identity;
  }

  ofCall(head: object, parts: readonly Value[]): number {
    let identity = this.heads.get(head);
    if (identity === undefined) {
      identity = this.unique();
      this.heads.set(head, identity);
    }
    for (let index = 0; index < parts.length; index += 2) {
      const second = index + 1 < parts.length ? this.of(parts[index + 1]) : 0;
      identity = this.table.intern(identity, this.of(parts[index]), second);
    }
    return identity;
  }

  unique(): number {
    return this.table.intern(0, ++this.uniques, 0);
  }
}

function headOf(value: Value): object | undefined {
  if (value instanceof Constructed) return value.variant;
  if (value instanceof Closure || value instanceof Thunk) return value.code;
  if (value instanceof Choice || value instanceof LazyChoice) return Choice;
  return value instanceof Union ? Union : undefined;
}
