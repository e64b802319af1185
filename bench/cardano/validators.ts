/** Real validators: is there a transaction that each accepts, and one for each of its redeemer's constructors? */
import { type ValidatorLine, validatorLines } from "./lists.ts";
import type { Outcome, Row, Table } from "./row.ts";
import { atLeast, countOk, medianUnder } from "./targets.ts";

const WITNESSES_WANTED = 36;
const SHARE_OF_CONSTRUCTORS_WANTED = 0.85;
const MOST_SECONDS = 60;
const MOST_MEGABYTES = 2048;

function witnessRow({ name, repository, path, title, purpose, plutus, parameters }: ValidatorLine): Row {
  const flags = Object.entries({ entry: title, purpose, plutus, parameters }).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, value],
  );
  // A script inside TypeScript source is pasted into a file of its own.
  return { name, script: `validators/${repository}/${path.replace(/\.ts$/, ".hex")}`, flags, expected: ["found"] };
}

function constructorRows(line: ValidatorLine): Row[] {
  const row = witnessRow(line);
  return (line.constructors?.split(" ") ?? []).map((name) => ({
    ...row,
    name: `${row.name} ${name}`,
    flags: [...row.flags, "--when", `redeemer is ${name}`],
  }));
}

function countFound(outcomes: readonly Outcome[]): number {
  return countOk(
    outcomes.filter(({ seconds, megabytes = 0 }) => seconds <= MOST_SECONDS && megabytes <= MOST_MEGABYTES),
  );
}

const WITHIN_LIMITS = `within ${MOST_SECONDS} s and ${MOST_MEGABYTES} MB`;

export function validatorsTable(): Table {
  const rows = validatorLines().map(witnessRow);
  return {
    title: "Real validators: an accepted transaction",
    rows,
    targets: (outcomes) => [
      atLeast("load", outcomes.filter(({ results }) => results.length > 0).length, rows.length, rows.length),
      atLeast(`found ${WITHIN_LIMITS}`, countFound(outcomes), WITNESSES_WANTED, rows.length),
      medianUnder(outcomes, 3),
    ],
  };
}

export function redeemersTable(): Table {
  const rows = validatorLines().flatMap(constructorRows);
  const least = Math.ceil(SHARE_OF_CONSTRUCTORS_WANTED * rows.length);
  return {
    title: "Real validators: an accepted transaction for each declared redeemer constructor",
    rows,
    targets: (outcomes) => {
      const reached = countFound(outcomes);
      const target = atLeast(`reached ${WITHIN_LIMITS}`, reached, least, rows.length);
      return [{ ...target, measured: `${reached} (${Math.floor((100 * reached) / rows.length)}%)` }];
    },
  };
}
