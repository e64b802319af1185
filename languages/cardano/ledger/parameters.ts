// Mainnet's protocol parameters. Amounts are in lovelace and sizes in bytes.

export interface Units {
  readonly cpu: bigint;
  readonly memory: bigint;
}

export const MOST_UNITS: Units = { cpu: 10_000_000_000n, memory: 16_500_000n };

export const MOST_BYTES = { transaction: 16_384, value: 5000, referenceScripts: 204_800 } as const;

export const MOST_COLLATERAL_INPUTS = 3;

/** The first slot of Shelley, since when a slot has been one second. */
export const SHELLEY = { slot: 4_492_800n, time: 1_596_059_091_000n } as const;

const REFERENCE_TIER = 25_600;

export function minAdaOfSize(outputSize: number): bigint {
  return BigInt(160 + outputSize) * 4310n;
}

export function minFee(size: number, { cpu, memory }: Units, referenceScriptBytes: number): bigint {
  const execution = (577_000n * memory + 721n * cpu + 9_999_999n) / 10_000_000n;
  return 155_381n + 44n * BigInt(size) + execution + referenceFee(referenceScriptBytes);
}

/** 15 for each byte, and a fifth more in each further tier. */
function referenceFee(bytes: number): bigint {
  let [total, price, scale] = [0n, 15n, 1n];
  for (let left = bytes; left > 0; left -= REFERENCE_TIER) {
    total = 5n * (total + price * BigInt(Math.min(left, REFERENCE_TIER)));
    price *= 6n;
    scale *= 5n;
  }
  return total / scale;
}
