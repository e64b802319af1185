import { Cbor, CborBytes } from "@harmoniclabs/cbor";

export function hex(bytes) {
  return Buffer.from(bytes).toString("hex");
}

/** A blueprint wraps a script's flat bytes in one CBOR byte string, and a text envelope in two. */
export function inByteString(bytes) {
  return Cbor.encode(new CborBytes(Uint8Array.from(bytes)));
}
