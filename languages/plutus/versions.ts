/** The ledger's language: it fixes a script's arguments and hash. It is not the version in a program's header. */
export type PlutusVersion = "V1" | "V2" | "V3";

export const PLUTUS_VERSIONS: readonly PlutusVersion[] = ["V1", "V2", "V3"];

/** Major protocol versions of the Conway era. */
export const OLDEST_PROTOCOL = 9;
export const NEWEST_PROTOCOL = 11;

/** The first protocol version that has a feature, per language. Absent where none has it. */
export type Availability = Readonly<Partial<Record<PlutusVersion, number>>>;

export function isAvailable(since: Availability, version: PlutusVersion, protocol: number): boolean {
  return protocol >= (since[version] ?? Number.POSITIVE_INFINITY);
}

/** What differs between the semantics variants, which Plutus calls B to E. */
export interface Semantics {
  /** Whether `consByteString` reduces its integer modulo 256. Otherwise it fails outside 0 to 255. */
  readonly consWraps: boolean;
  /** Whether the caps on the sizes of operands, constant types and `constr` terms apply. */
  readonly capped: boolean;
  /** Whether `case` takes a unit, Bool, integer, list or pair constant. */
  readonly caseOnConstants: boolean;
}

export function semanticsOf(version: PlutusVersion, protocol: number): Semantics {
  return { consWraps: version !== "V3", capped: protocol >= 11, caseOnConstants: protocol >= 11 };
}
