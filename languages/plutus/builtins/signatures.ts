import { sha512 } from "@noble/hashes/sha2.js";
import { type Formula, fromHex, toHex } from "../../../src/smt/formula.ts";
import type { Pool } from "../../../src/smt/pool.ts";
import { compareBytes, concatBytes, fromBigEndian } from "../bytes.ts";
import { decoded, ed25519Library, secp256k1Library } from "./curves.ts";
import { BOOL, type BuiltinRow, BYTES, between, CAPPED_BYTES, Failure, row, Since } from "./row.ts";

const BYTES_32 = between(BYTES, 32n, 32n);
const BYTES_33 = between(BYTES, 33n, 33n);
const SIGNATURE = between(BYTES, 64n, 64n);

const NOT_A_KEY = new Failure("the key is not a point of the curve");

export const SIGNATURE_BUILTINS: readonly BuiltinRow[] = [
  {
    ...row("verifyEd25519Signature", 21, Since.launch, [BYTES_32, CAPPED_BYTES, SIGNATURE], BOOL, (args) =>
      verifyEd25519(...args),
    ),
    symbolic: { repair: signWithOwnKey },
  },
  row("verifyEcdsaSecp256k1Signature", 52, Since.secp256k1, [BYTES_33, BYTES_32, SIGNATURE], BOOL, (args) =>
    verifyEcdsa(...args),
  ),
  row("verifySchnorrSecp256k1Signature", 53, Since.secp256k1, [BYTES_32, CAPPED_BYTES, SIGNATURE], BOOL, (args) =>
    verifySchnorr(...args),
  ),
];

/** The secret behind each public key that was made up for a counterexample, both in hex. */
const secrets = new Map<string, string>();

/** Where a model wants a valid signature, its key becomes one whose secret we hold. That fails if the key is fixed. */
function signWithOwnKey(pool: Pool, operands: readonly Formula[], claimed: Formula): Formula[] | undefined {
  if (claimed !== pool.true) return undefined;
  const { ed25519 } = ed25519Library();
  const [wanted, message] = operands.map(({ value }) => value as string);
  const secret = secrets.get(wanted) ?? toHex(sha512(fromHex(wanted)).subarray(0, 32));
  const key = toHex(ed25519.getPublicKey(fromHex(secret)));
  secrets.set(key, secret);
  return [key, message, toHex(ed25519.sign(fromHex(message), fromHex(secret)))].map((hex) =>
    pool.constant("Bytes", hex),
  );
}

/**
 * Follows libsodium, as the node does: no cofactor in the equation, and no key or commitment of small order.
 * The library's own `verify` multiplies by the cofactor, and so accepts signatures that the node rejects.
 */
function verifyEd25519(key: Uint8Array, message: Uint8Array, signature: Uint8Array): boolean {
  const { Point } = ed25519Library().ed25519;
  const order = Point.Fn.ORDER;
  const commitment = signature.subarray(0, 32);
  const response = fromBigEndian(signature.subarray(32).toReversed());
  const signer = decoded(() => Point.fromBytes(key));
  if (!signer || signer.isSmallOrder() || response >= order) return false;
  const challenge = fromBigEndian(sha512(concatBytes([commitment, key, message])).reverse()) % order;
  const expected = Point.BASE.multiplyUnsafe(response).subtract(signer.multiplyUnsafe(challenge));
  return !expected.isSmallOrder() && compareBytes(expected.toBytes(), commitment) === 0;
}

function verifyEcdsa(key: Uint8Array, digest: Uint8Array, signature: Uint8Array): boolean | Failure {
  const { secp256k1 } = secp256k1Library();
  if (!decoded(() => secp256k1.Point.fromBytes(key))) return NOT_A_KEY;
  const halves = [signature.subarray(0, 32), signature.subarray(32)].map(fromBigEndian);
  if (halves.some((half) => half >= secp256k1.Point.Fn.ORDER)) return new Failure("the signature is out of range");
  return (
    !halves.includes(0n) && secp256k1.verify(signature, digest, key, { lowS: true, prehash: false, format: "compact" })
  );
}

function verifySchnorr(key: Uint8Array, message: Uint8Array, signature: Uint8Array): boolean | Failure {
  const { schnorr } = secp256k1Library();
  return decoded(() => schnorr.utils.lift_x(fromBigEndian(key))) ? schnorr.verify(signature, message, key) : NOT_A_KEY;
}
