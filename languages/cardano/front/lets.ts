import { type Binder, subterms, type Term } from "../../../src/core/term.ts";
import type { Type } from "../../../src/core/type.ts";
import { bind } from "../../pir/elaborate/build.ts";
import { lazy } from "../../pir/elaborate/lazy.ts";

/** Values that a property's clauses may name, and that are worked out from its inputs. */
export class Lets {
  private readonly values = new Map<Binder, () => Term>();

  /** `value` is called at most once, and may mention the other lets. */
  define(name: string, type: Type, value: () => Term): Binder {
    const binder = { name, type };
    this.values.set(
      binder,
      lazy(() => this.close(value())),
    );
    return binder;
  }

  /** The term over the inputs alone: each let that it mentions is bound around it, lazily. */
  close(term: Term): Term {
    const whole = term.kind === "variable" && this.values.get(term.binder);
    if (whole) return whole();
    const mentioned = new Map<Binder, () => Term>();
    const pending = [term];
    for (let part = pending.pop(); part; part = pending.pop()) {
      const value = part.kind === "variable" && this.values.get(part.binder);
      if (value && part.kind === "variable") mentioned.set(part.binder, value);
      // A term that is closed already binds its own.
      if (part.kind !== "let" || !this.values.has(part.binder)) pending.push(...subterms(part));
    }
    return [...mentioned].reduce((body, [binder, value]) => bind(binder, value(), body, term.span), term);
  }
}
