import { builtinNamed, builtinTagged } from "../builtins/table.ts";
import { BitReader, BitWriter } from "./flat-bits.ts";
import { readConstant, writeConstant } from "./flat-constant.ts";
import { hasSums, MAX_CONSTR_TAG, type Uplc, type UplcProgram, type UplcVersion, uplcSubterms } from "./uplc.ts";

const TERM_TAGS: readonly Uplc["kind"][] = [
  ...(["variable", "delay", "lambda", "apply", "constant"] as const),
  ...(["force", "error", "builtin", "constr", "case"] as const),
];

const TERM_TAG_BITS = 4;
const BUILTIN_TAG_BITS = 7;

/** A term whose subterms are still being read. */
interface Unfinished {
  readonly kind: "delay" | "force" | "lambda" | "apply" | "constr" | "case";
  readonly tag: bigint;
  /** Where its subterms start among the finished terms. */
  readonly base: number;
}

/** Rejects what the ledger rejects in any language, and free variables. */
export function decodeFlat(bytes: Uint8Array): UplcProgram {
  const reader = new BitReader(bytes);
  const version: UplcVersion = [reader.smallNatural(), reader.smallNatural(), reader.smallNatural()];
  const term = readTerm(reader, version);
  reader.padding();
  if (reader.offset < bytes.length) reader.fail("there are bytes after the program");
  return { version, term };
}

/** Keeps its own stack: compilers nest terms thousands deep. */
function readTerm(reader: BitReader, version: UplcVersion): Uplc {
  const unfinished: Unfinished[] = [];
  const finished: Uplc[] = [];
  let lambdas = 0;
  do {
    const tag = reader.bits(TERM_TAG_BITS);
    const kind = TERM_TAGS[tag] ?? reader.fail(`no term has tag ${tag}`);
    if (kind === "variable") {
      const index = reader.smallNatural();
      if (index === 0 || index > lambdas) reader.fail(`variable ${index} is not bound`);
      finished.push({ kind, index });
    } else if (kind === "builtin") {
      const number = reader.bits(BUILTIN_TAG_BITS);
      finished.push({ kind, name: builtinTagged(number)?.name ?? reader.fail(`no builtin has tag ${number}`) });
    } else if (kind === "constant") finished.push(readConstant(reader));
    else if (kind === "error") finished.push({ kind });
    else {
      if (kind === "lambda") lambdas++;
      if ((kind === "constr" || kind === "case") && !hasSums(version)) reader.fail(`\`${kind}\` needs version 1.1.0`);
      unfinished.push({ kind, tag: kind === "constr" ? readConstrTag(reader) : 0n, base: finished.length });
    }
    while (unfinished.length > 0) {
      const parent = unfinished[unfinished.length - 1];
      if (hasMore(reader, parent, finished.length - parent.base)) break;
      if (parent.kind === "lambda") lambdas--;
      finished.push(finish(parent, finished.splice(parent.base)));
      unfinished.pop();
    }
  } while (unfinished.length > 0);
  return finished[0];
}

function readConstrTag(reader: BitReader): bigint {
  const tag = reader.natural();
  return tag <= MAX_CONSTR_TAG ? tag : reader.fail("a `constr` tag does not fit 64 bits");
}

function hasMore(reader: BitReader, { kind }: Unfinished, count: number): boolean {
  if (kind === "constr" || (kind === "case" && count > 0)) return reader.bits(1) === 1;
  return count < (kind === "apply" ? 2 : 1);
}

function finish({ kind, tag }: Unfinished, parts: Uplc[]): Uplc {
  switch (kind) {
    case "apply":
      return { kind, fn: parts[0], argument: parts[1] };
    case "constr":
      return { kind, tag, fields: parts };
    case "case":
      return { kind, scrutinee: parts[0], branches: parts.slice(1) };
    default:
      return { kind, body: parts[0] };
  }
}

export function encodeFlat({ version, term: root }: UplcProgram): Uint8Array {
  const writer = new BitWriter();
  for (const part of version) writer.natural(part);
  // A number is the bit before an item of a list, or after its last.
  const pending: (Uplc | 0 | 1)[] = [root];
  for (let term = pending.pop(); term !== undefined; term = pending.pop()) {
    if (typeof term === "number") {
      writer.bits(1, term);
      continue;
    }
    writer.bits(TERM_TAG_BITS, TERM_TAGS.indexOf(term.kind));
    if (term.kind === "variable") writer.natural(term.index);
    if (term.kind === "builtin") writer.bits(BUILTIN_TAG_BITS, builtinNamed(term.name).tag);
    if (term.kind === "constant") writeConstant(writer, term);
    if (term.kind === "constr") writer.natural(term.tag);
    if (term.kind === "constr" || term.kind === "case") {
      pending.push(0);
      for (const item of (term.kind === "constr" ? term.fields : term.branches).toReversed()) pending.push(item, 1);
      if (term.kind === "case") pending.push(term.scrutinee);
    } else pending.push(...uplcSubterms(term).toReversed());
  }
  writer.padding();
  return writer.toBytes();
}
