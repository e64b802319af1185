import { createRequire } from "node:module";

// Setting up a curve takes longer than a small check, and few scripts need one, so each loads on first use.
const load = createRequire(import.meta.url);

export function ed25519Library(): typeof import("@noble/curves/ed25519.js") {
  return load("@noble/curves/ed25519.js");
}

export function secp256k1Library(): typeof import("@noble/curves/secp256k1.js") {
  return load("@noble/curves/secp256k1.js");
}

export function blsLibrary(): typeof import("@noble/curves/bls12-381.js") {
  return load("@noble/curves/bls12-381.js");
}

/** The libraries throw on bytes that are not a point. */
export function decoded<Point>(decode: () => Point): Point | undefined {
  try {
    return decode();
  } catch {
    return undefined;
  }
}
