import { toHex } from "../../../src/smt/formula.ts";
import type { Place, Setting } from "../setting.ts";

/** Of each kind, so that the pairs of them stay few. */
const MOST_PLACES = 8;

/** What acceptance may force, as an auditor would say it. Within each topic, the strongest comes first. */
export function ledgerGuesses({ places, purpose }: Setting, constants: readonly Uint8Array[]): string[] {
  const named = (kind: Place["kind"]): string[] =>
    [...new Set(places().flatMap((place) => (place.kind === kind ? place.text : [])))].slice(0, MOST_PLACES);
  const fixed = [...new Set(constants.filter(({ length }) => length === 28).map((bytes) => `#"${toHex(bytes)}"`))];
  const hashes = [...named("bytes"), ...fixed.slice(0, MOST_PLACES)];
  const amounts = named("integer");
  const credentials = [...named("Credential"), ...hashes.flatMap((hash) => [`(Key ${hash})`, `(Script ${hash})`])];
  const payees = [
    ...named("Address").map((address) => `o.address == ${address}`),
    ...credentials.map((credential) => `o.address.payment == ${credential}`),
  ];
  return [
    ...hashes.map((key) => `signedBy tx ${key}`),
    ...named("list of bytes").flatMap((keys) => [`all (signedBy tx) ${keys}`, `any (signedBy tx) ${keys}`]),
    ...named("Credential").flatMap((owner) => [`withdrawsFrom tx ${owner}`, `authorizedBy tx ${owner}`]),
    ...named("Address").map((owner) => `authorizedBy tx ${owner}.payment`),
    ...hashes.map((script) => `withdrawsFrom tx (Script ${script})`),
    "not (null tx.signatories)",
    ...timeGuesses(amounts),
    ...named("OutputRef").map((ref) => `spends tx ${ref}`),
    ...mintGuesses(purpose === "mint" ? ["self"] : ["self", ...hashes]),
    ...hashes.flatMap((policy) => [
      `not (null (tokens ownInput.output.value ${policy}))`,
      `any (\\i -> not (null (tokens i.output.value ${policy}))) tx.inputs`,
      `any (\\i -> not (null (tokens i.output.value ${policy}))) tx.referenceInputs`,
      `any (\\o -> not (null (tokens o.value ${policy}))) tx.outputs`,
      `not (null (inputsAt tx (Script ${policy})))`,
    ]),
    ...payees.flatMap((payee) => [
      ...amounts.map((amount) => `any (\\o -> ${payee} && lovelace o.value >= ${amount}) tx.outputs`),
      `any (\\o -> ${payee}) tx.outputs`,
    ]),
    ...credentials.flatMap((payee) => amounts.map((amount) => `paidTo tx ${payee} >= ${amount}`)),
    "length (inputsAt tx (Script self)) == 1",
    "count (\\i -> i.output.address == ownInput.output.address) tx.inputs == 1",
    "length (outputsAt tx (Script self)) == 1",
    "any (\\o -> o.address == ownInput.output.address && o.value == ownInput.output.value) tx.outputs",
    "any (\\o -> o.address == ownInput.output.address) tx.outputs",
    "any (\\o -> lovelace o.value >= lovelace ownInput.output.value) (outputsAt tx (Script self))",
    "not (null (outputsAt tx (Script self)))",
    "null (outputsAt tx (Script self))",
  ];
}

function timeGuesses(times: readonly string[]): string[] {
  const bound = (end: string, condition: string): string => `maybe False (\\t -> t ${condition}) (${end} tx)`;
  const ends = ["validFrom", "validUntil"];
  return [
    ...ends.flatMap((end) =>
      times.flatMap((time) => [">", ">=", "<", "<="].map((order) => bound(end, `${order} ${time}`))),
    ),
    // A range with no upper end passes a check that looks only at that end.
    ...times.flatMap((time) => [">", ">="].map((order) => `maybe True (\\t -> t ${order} ${time}) (validUntil tx)`)),
    ...ends.map((end) => `isJust (${end} tx)`),
  ];
}

function mintGuesses(policies: readonly string[]): string[] {
  return [
    "null tx.mint.policies",
    ...policies.flatMap((policy) => {
      const amounts = `(map snd (tokens tx.mint ${policy}))`;
      return [
        ...["[1]", "[-1]"].map((only) => `map snd (tokens tx.mint ${policy}) == ${only}`),
        `length (tokens tx.mint ${policy}) == 1`,
        `null (tokens tx.mint ${policy})`,
        ...["1", "(-1)"].map((amount) => `contains ${amount} ${amounts}`),
        ...["< 0", "> 0"].map((sign) => `all (\\n -> n ${sign}) ${amounts}`),
      ];
    }),
  ];
}
