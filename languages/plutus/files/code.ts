import { blake2b224 } from "../builtins/hashes.ts";
import { concatBytes, readHex } from "../bytes.ts";
import { reject, within } from "../errors.ts";
import { CborReader, encodeByteString, Major } from "../syntax/cbor.ts";
import type { Data, TypedConstant } from "../syntax/constant.ts";
import { decodeFlat, encodeFlat } from "../syntax/flat.ts";
import type { Uplc, UplcProgram } from "../syntax/uplc.ts";
import { PLUTUS_VERSIONS, type PlutusVersion } from "../versions.ts";

export interface Code {
  readonly program: UplcProgram;
  /** What the ledger stores and hashes: the flat encoding inside one CBOR byte string. */
  readonly bytes: Uint8Array;
  /** Whether `bytes` goes on after that byte string, which only V1 and V2 tolerate. */
  readonly hasTrailingBytes: boolean;
}

/** Every flat program starts with its major version. */
const FLAT_START = 1;

function startsByteString(bytes: Uint8Array): boolean {
  return bytes[0] >> 5 === Major.bytes;
}

/** Tells a script's bytes from text: the version byte, which is no character, follows at most two short heads. */
export function isBinaryScript(bytes: Uint8Array): boolean {
  return bytes[0] === FLAT_START || (startsByteString(bytes) && bytes.subarray(0, 12).includes(FLAT_START));
}

/** Takes flat bytes, bare or inside any number of CBOR byte strings. */
export function decodeCode(bytes: Uint8Array): Code {
  let layer = startsByteString(bytes) ? bytes : encodeByteString(bytes);
  for (;;) {
    const reader = new CborReader(layer);
    const content = reader.take(reader.head().argument ?? reader.fail("a script cannot have an indefinite length"));
    if (content[0] === FLAT_START) {
      return { program: decodeFlat(content), bytes: layer, hasTrailingBytes: reader.remaining > 0 };
    }
    if (!startsByteString(content)) reject("this is not a Plutus script: it does not start with a program version.");
    if (reader.remaining > 0) reader.fail("there are bytes after the script");
    layer = content;
  }
}

/** Takes hex as people paste it: in either case, with `0x`, quotes or white space. */
export function parseHex(text: string): Uint8Array | undefined {
  return readHex(
    text
      .replace(/\s/g, "")
      .replace(/^(["'`])(.*)\1[,;]?$/, "$2")
      .replace(/^0x/i, ""),
  );
}

/** Puts off decoding until the first call. `place` names the script in a diagnostic. */
export function lazyCode(place: string, hex: string | undefined): () => Code {
  let code: Code | undefined;
  return () => {
    code ??= within(place, () =>
      hex
        ? decodeCode(parseHex(hex) ?? reject("the code is not whole bytes of hex."))
        : reject("it has no compiled code."),
    );
    return code;
  };
}

/** Encodes on demand: a program that was read as text may hold constants that have no encoding. */
export function codeOf(program: UplcProgram): Code {
  let bytes: Uint8Array | undefined;
  return {
    program,
    hasTrailingBytes: false,
    get bytes() {
      bytes ??= encodeByteString(encodeFlat(program));
      return bytes;
    },
  };
}

export function scriptHash({ bytes }: Code, version: PlutusVersion): Uint8Array {
  return blake2b224(concatBytes([Uint8Array.of(PLUTUS_VERSIONS.indexOf(version) + 1), bytes]));
}

export function dataConstant(value: Data): TypedConstant {
  return { type: { kind: "data" }, value };
}

export function applyParameters(code: Code, parameters: readonly TypedConstant[]): Code {
  if (parameters.length === 0) return code;
  const { version, term } = code.program;
  const apply = (fn: Uplc, { type, value }: TypedConstant): Uplc => ({
    kind: "apply",
    fn,
    argument: { kind: "constant", type, value },
  });
  return codeOf({ version, term: parameters.reduce(apply, term) });
}
