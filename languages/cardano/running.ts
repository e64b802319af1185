import type { HostedProperty } from "../../src/analysis/environment.ts";
import type { Property } from "../../src/core/property.ts";
import type { Primitive } from "../../src/symeval/primitive.ts";
import { PIR_BUILTINS } from "../pir/builtins.ts";
import { plutusBuiltins } from "../plutus/evaluation/builtin-table.ts";
import { LedgerEnvironment } from "./environment/environment.ts";
import { RUN_PRIMITIVES } from "./environment/primitives.ts";
import { RunTerms } from "./environment/terms.ts";
import type { Claim, Setting } from "./setting.ts";

export { hashTerm } from "./environment/script-hash.ts";

/** The entry is one run of the script. The ledger, as the environment, sees to the rest of the transaction. */
export function scriptProperty(claim: Claim, setting: Setting): Property {
  const terms = new RunTerms(claim, setting);
  const property: HostedProperty = {
    ...claim,
    get call() {
      return terms.call();
    },
    assumptions: [...claim.assumptions, ...(claim.kind === "sufficiency" ? [SUFFICIENCY_ASSUMPTION] : [])],
    environment: (subject) => new LedgerEnvironment(subject, setting, terms),
  };
  return property;
}

const SUFFICIENCY_ASSUMPTION = "the run fits its execution budget, and the transaction's other runs accept";

export function cardanoBuiltins(): ReadonlyMap<string, Primitive> {
  const builtins = plutusBuiltins();
  for (const primitive of [...PIR_BUILTINS.values(), ...RUN_PRIMITIVES]) builtins.set(primitive.name, primitive);
  return builtins;
}
