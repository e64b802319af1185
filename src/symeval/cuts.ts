import type { Formula } from "../smt/formula.ts";
import type { Pool } from "../smt/pool.ts";

/** A place where evaluation may be cut off. Sites are compared by identity. */
export class Site {
  /** What is limited, in the user's terms. For an `impasse`, which no deepening gets past, what happened. */
  readonly name: string;
  readonly kind: "input" | "recursion" | "impasse";

  constructor(name: string, kind: Site["kind"]) {
    this.name = name;
    this.kind = kind;
  }
}

/** A list of cuts, each under a condition relative to the computation that owns the list. Lists are shared. */
export interface Cuts {
  readonly condition: Formula;
  readonly target: Cuts | Site;
  readonly next: Cuts | undefined;
}

/** When each site cuts evaluation off. Linear in the size of the shared structure. */
export function conditionsBySite(pool: Pool, cuts: Cuts | undefined): Map<Site, Formula> {
  const reached = new Map<Cuts | Site, Formula>(cuts ? [[cuts, pool.true]] : []);
  const reach = (node: Cuts | Site, condition: Formula): void => {
    reached.set(node, pool.or(reached.get(node) ?? pool.false, condition));
  };
  for (const node of innermostFirst(cuts).reverse()) {
    const here = reached.get(node) as Formula;
    reach(node.target, pool.and(here, node.condition));
    if (node.next) reach(node.next, here);
  }
  const bySite = new Map<Site, Formula>();
  for (const [node, condition] of reached)
    if (node instanceof Site && condition !== pool.false) bySite.set(node, condition);
  return bySite;
}

/** When any site does. */
export function anyCut(pool: Pool, cuts: Cuts | undefined): Formula {
  const conditions = new Map<Cuts | Site | undefined, Formula>([[undefined, pool.false]]);
  const of = (node: Cuts | Site | undefined): Formula => conditions.get(node) ?? pool.true;
  for (const node of innermostFirst(cuts)) {
    conditions.set(node, pool.or(of(node.next), pool.and(node.condition, of(node.target))));
  }
  return of(cuts);
}

function innermostFirst(root: Cuts | undefined): Cuts[] {
  const ordered = new Set<Cuts>();
  const visit = (node: Cuts | Site | undefined): void => {
    if (!node || node instanceof Site || ordered.has(node)) return;
    visit(node.next);
    visit(node.target);
    ordered.add(node);
  };
  visit(root);
  return [...ordered];
}
