/** The tables in which each row checks one whole property file. */
import type { Expectation, Row, Table } from "./row.ts";
import { allRight, medianUnder, under } from "./targets.ts";

const CTF_LEVELS = [
  "00_hello_world",
  "01_sell_nft",
  "02_vesting",
  "03_multisig_treasury",
  "04_tipjar",
  "05_purchase_offer",
  "06_tipjar_v2",
  "07_multisig_treasury_v2",
  "08_lending",
  "09_multisig_treasury_v3",
  "10_king_of_cardano",
];

const PLUTUS_IR = {
  auction: "auction.pir",
  split: "split.pir",
  "linear-vesting": "linear-vesting/test/9.6/main.golden.pir",
};

function claims(properties: string, script: string, expected: readonly Expectation[]): Row {
  return { name: properties, script, properties, flags: [], expected };
}

export function ctfTable(): Table {
  const rows = CTF_LEVELS.map((level) => claims(`ctf/${level}`, `ctf/${level}/plutus.json`, ["refuted", "holds"]));
  return {
    title: "Cardano CTF: the violated property, then the one that holds",
    rows,
    targets: (outcomes) => [allRight(rows, outcomes), medianUnder(outcomes, 2)],
  };
}

export function blasterTable(): Table {
  const expected: Expectation[] = ["holds", "holds", "holds", "refuted", "refuted", "refuted"];
  const rows = [claims("blaster/sell_nft", "blaster/sell_nft.flat", expected)];
  return {
    title: "Blaster's six sell_nft claims",
    rows,
    targets: (outcomes) => [allRight(rows, outcomes), under("together", outcomes[0].seconds, 5)],
  };
}

export function plutusIrTable(): Table {
  const rows = Object.entries(PLUTUS_IR).map(([name, file]) =>
    claims(`plutus-ir/${name}`, `plutus-ir/${file}`, ["holds"]),
  );
  return { title: "Plutus IR", rows, targets: (outcomes) => [allRight(rows, outcomes)] };
}
