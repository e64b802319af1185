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
    assumptions: [...claim.assumptions, ...acceptanceAssumptions(claim)],
    environment: (subject) => new LedgerEnvironment(subject, setting, terms),
  };
  return property;
}

const WITHIN_LIMITS = "the run fits its execution budget, and the ledger's caps on the size of a builtin's operands";

/** To say what a failing run needs is also to say that all the others accept. */
function acceptanceAssumptions({ kind, expected }: Claim): string[] {
  if (kind === "sufficiency") return [WITHIN_LIMITS, "the transaction's other runs accept"];
  return expected?.text === "True" ? [] : [WITHIN_LIMITS];
}

export function cardanoBuiltins(): ReadonlyMap<string, Primitive> {
  const builtins = plutusBuiltins();
  for (const primitive of [...PIR_BUILTINS.values(), ...RUN_PRIMITIVES]) builtins.set(primitive.name, primitive);
  return builtins;
}
