import fc from "fast-check";

// Random Plutus Core over two `Data`, `d` and `e`, and an integer `n`. Now and then a part has the wrong type.

const text = (template, ...parts) => fc.tuple(...parts).map((values) => template(...values));
const FORCES = { fstPair: 2, sndPair: 2, chooseList: 2 };
for (const name of ["headList", "tailList", "nullList", "mkCons", "dropList", "ifThenElse", "chooseData", "trace"])
  FORCES[name] ??= 1;

function builtin(name) {
  const forces = FORCES[name] ?? 0;
  return `${"(force ".repeat(forces)}(builtin ${name})${")".repeat(forces)}`;
}

const call = (names, ...args) =>
  text((name, ...rest) => `[${builtin(name)} ${rest.join(" ")}]`, fc.constantFrom(...names.split(" ")), ...args);

const LEAVES = {
  int: ["n", "n", "(con integer 0)", "(con integer 1)", "(con integer -2)"],
  bool: ["(con bool True)", "(con bool False)", "[(builtin lessThanInteger) n (con integer 1)]"],
  bytes: ["(con bytestring #)", "(con bytestring #01)", "[(builtin unBData) e]"],
  data: ["d", "d", "e", "(con data (I 1))", "(con data (Constr 0 [I 0]))"],
  list: ["(con (list data) [])", "(con (list data) [I 1, B #01])", "[(builtin unListData) d]"],
  map: ["(con (list (pair data data)) [])", "(con (list (pair data data)) [(I 0, I 1)])", "[(builtin unMapData) d]"],
};
const TYPES = Object.keys(LEAVES);
const STRAYS = ["(error)", "(con unit ())", "(lam x x)", "(delay n)", "(constr 0)", "(con (list integer) [])"];

/** Recursion by self-application, as compilers write it. */
const sumOver = (list, each) =>
  `[(lam f [f f]) (lam f (lam l (force [${builtin("chooseList")} l (delay (con integer 0))
    (delay [(builtin addInteger) [(lam d ${each}) [${builtin("headList")} l]] [f f [${builtin("tailList")} l]]])]))) ${list}]`;

function callsOf(type, { int, bytes, data, list, map }) {
  const entry = fc.oneof(call("headList", map), call("mkPairData", data, data));
  return {
    int: () => [
      call("addInteger subtractInteger", int, int),
      call(
        "multiplyInteger divideInteger modInteger quotientInteger remainderInteger",
        int,
        fc.constantFrom(...LEAVES.int.slice(2)),
      ),
      call("unIData", data),
      call("fstPair", call("unConstrData", data)),
      call("lengthOfByteString", bytes),
      call("indexByteString", bytes, int),
      text(sumOver, list, int),
    ],
    bool: () => [
      call("equalsInteger lessThanInteger lessThanEqualsInteger", int, int),
      call("equalsByteString lessThanByteString", bytes, bytes),
      call("equalsData", data, data),
      call("nullList", fc.oneof(list, map)),
    ],
    bytes: () => [call("unBData", data), call("appendByteString", bytes, bytes), call("consByteString", int, bytes)],
    data: () => [
      call("iData", int),
      call("bData", bytes),
      call("listData", list),
      call("mapData", map),
      call("constrData", int, list),
      call("headList", list),
      call("fstPair sndPair", entry),
    ],
    list: () => [
      call("unListData", data),
      call("sndPair", call("unConstrData", data)),
      call("tailList", list),
      call("mkCons", data, list),
      call("dropList", int, list),
    ],
    map: () => [call("unMapData", data), call("tailList", map), call("mkCons", entry, map)],
  }[type]();
}

/** The ways to branch and bind, among them each that the lowering rewrites. */
function controlOver(own, { int, bool, data, list }) {
  const delayed = text((body) => `(delay ${body})`, own);
  const taking = (name) => text((body) => `(lam ${name} ${body})`, own);
  const force = (term) => text((body) => `(force ${body})`, term);
  const sum = fc.oneof(
    text((field) => `(constr 0 ${field})`, int),
    text((field) => `(constr 1 ${field})`, data),
    fc.constantFrom("(constr 1)", "(constr 2 n)"),
  );
  return [
    call("ifThenElse", bool, own, own),
    force(call("ifThenElse", bool, delayed, delayed)),
    force(call("chooseList", list, delayed, delayed)),
    force(call("chooseData", data, delayed, delayed, delayed, delayed, delayed)),
    call("ifThenElse", bool, taking("n"), taking("n"), int),
    call("trace", fc.constant('(con string "here")'), own),
    text((fn, argument) => `[${fn} ${argument}]`, taking("d"), data),
    text((fn, a, b) => `[(lam g [(lam x [g ${b}]) [g ${a}]]) ${fn}]`, taking("n"), int, int),
    text((a, b, body) => `(case (constr 0 ${a} ${b}) (lam n (lam e ${body})))`, int, data, own),
    text((...parts) => `(case ${parts.join(" ")})`, call("ifThenElse", bool, sum, sum), taking("n"), taking("d")),
    text((...parts) => `(case ${parts.join(" ")})`, fc.oneof(bool, int), own, own),
    text((items, a, b) => `(case ${items} (lam d (lam l ${a})) ${b})`, list, own, own),
    text((value, body) => `(case [(builtin unConstrData) ${value}] (lam n (lam l ${body})))`, data, own),
  ];
}

function termsOfDepth(depth) {
  const leaves = (type) => fc.constantFrom(...LEAVES[type]);
  if (depth === 0) return Object.fromEntries(TYPES.map((type) => [type, leaves(type)]));
  const parts = termsOfDepth(depth - 1);
  const stray = fc.oneof(fc.constantFrom(...STRAYS), ...Object.values(parts));
  const termOf = (type) =>
    fc.oneof(
      { arbitrary: leaves(type), weight: 6 },
      { arbitrary: fc.oneof(...callsOf(type, parts)), weight: 10 },
      { arbitrary: fc.oneof(...controlOver(parts[type], parts)), weight: 8 },
      { arbitrary: stray, weight: 1 },
    );
  return Object.fromEntries(TYPES.map((type) => [type, termOf(type)]));
}

/** A script of three `Data` arguments, which gives unit or fails. */
export const anyScript = text(
  (
    test,
  ) => `(lam d (lam e (lam m [(lam n (force [${builtin("ifThenElse")} ${test} (delay (con unit ())) (delay (error))]))
    [(builtin unIData) m]])))`,
  fc.oneof(...callsOf("bool", termsOfDepth(3))),
);
