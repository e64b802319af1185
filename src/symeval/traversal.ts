import type { Datatype } from "../core/type.ts";
import type { Recursive } from "./recursion.ts";

/** A built-in walk over values is bounded like a recursive function, with one such function for each datatype. */
export function traversal(operation: string): (datatype: Datatype) => Recursive {
  const byDatatype = new WeakMap<Datatype, Recursive>();
  return (datatype) => {
    let walk = byDatatype.get(datatype);
    if (!walk) {
      walk = { name: `${operation} on ${datatype.name}` };
      byDatatype.set(datatype, walk);
    }
    return walk;
  };
}
