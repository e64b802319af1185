import type { Binder } from "../core/term.ts";
import type { Address } from "./code.ts";

/** Gives addresses to the variables of one piece of code while it is erased, capturing outer ones on first use. */
export class Scope {
  readonly parent: Scope | undefined;
  /** The definition that the code is part of. */
  readonly name: string;
  readonly captures: Address[] = [];
  /** Whether the code mentions a recursive definition that it is inside of. */
  recursive = false;
  private readonly addresses = new Map<Binder, Address>();
  private locals = 0;

  constructor(parent: Scope | undefined, name: string) {
    this.parent = parent;
    this.name = name;
  }

  /** Gives the binders consecutive locals, and returns the first. */
  bind(binders: readonly Binder[]): number {
    const first = this.locals;
    for (const binder of binders) this.addresses.set(binder, this.locals++);
    return first;
  }

  address(binder: Binder): Address {
    let address = this.addresses.get(binder);
    if (address === undefined) {
      if (!this.parent) throw new Error(`The variable ${binder.name} is not in scope in ${this.name}.`);
      address = ~(this.captures.push(this.parent.address(binder)) - 1);
      this.addresses.set(binder, address);
    }
    return address;
  }

  /** Marks this code, and the code around it as far as `home`, which holds the recursive definition. */
  markRecursive(home: Scope | undefined): void {
    for (let scope: Scope | undefined = this; scope && scope !== home; scope = scope.parent) scope.recursive = true;
  }
}
