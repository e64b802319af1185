import type { Data } from "../../../plutus/syntax/constant.ts";
import type { Output, Read, Transaction } from "../transaction.ts";

/** An output's datum, inline or from the transaction's datums, with what was read of it. */
export function datumAt(
  { datum }: Output,
  seen: Read<Output>,
  tx: Transaction,
  read: Read<Transaction>,
): { readonly data: Data; readonly read: Read<Data> } | undefined {
  if (datum.kind === "NoDatum") return undefined;
  if (datum.kind === "InlineDatum") {
    return { data: datum.data, read: seen?.datum?.kind === "InlineDatum" ? seen.datum.data : undefined };
  }
  const index = tx.datums.findIndex(([hash]) => hash === datum.hash);
  return index < 0 ? undefined : { data: tx.datums[index][1], read: seen?.datum && read?.datums?.[index]?.[1] };
}
