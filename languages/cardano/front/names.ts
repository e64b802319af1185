/** Pir names for what a blueprint calls things. */
import { KEYWORDS } from "../../pir/syntax/lexer.ts";
import type { Schema } from "../../plutus/files/schema.ts";

/** A type's or a constructor's name. It is empty if the text has no letter. */
export function upperName(text = ""): string {
  const words = text.replace(/^[^A-Za-z]+/, "").split(/\W+/);
  const name = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  // These two are literals.
  return name === "True" || name === "False" ? `${name}'` : name;
}

/** A field's name, which may be a keyword. */
export function lowerName(text: string): string {
  const name = text.replace(/\W+/g, "_").replace(/^(?=\d|$)/, "_");
  return name.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (capitals) => capitals.toLowerCase());
}

/** Gives out each name once, adding primes to one that is taken. */
export function nameGiver(reserved: Iterable<string> = []): (wanted: string) => string {
  const taken = new Set(reserved);
  return (wanted) => {
    let name = wanted;
    while (taken.has(name)) name += "'";
    taken.add(name);
    return name;
  };
}

export function variableNameGiver(reserved: Iterable<string>): (wanted: string) => string {
  const give = nameGiver([...KEYWORDS, "_", ...reserved]);
  return (wanted) => give(lowerName(wanted));
}

/** From the plainest to the most exact: `Interval`, `IntervalInt`, then with ever more of its module's path. */
export function typeNameChoices({ title, definition = "" }: Schema, fallback: string): string[] {
  const [, path, generics = ""] = /^([^$<]*)(.*)$/s.exec(definition) as RegExpExecArray;
  const modules = path.split(/[/.:]/);
  const own = modules.pop();
  const base = upperName(title?.replace(/[$<].*/s, "")) || upperName(own) || upperName(fallback) || "Type";
  const instance = base + upperName(generics.replace(/[\w.]*\//g, " ").replaceAll("_", " "));
  const qualified = modules.map(
    (_, index) =>
      upperName(
        modules
          .slice(-1 - index)
          .join(" ")
          .replaceAll("_", " "),
      ) + instance,
  );
  // The key may differ from the title: Aiken titles `Void` as `Unit`.
  return [base, instance, ...(own && generics === "" ? [upperName(own) || base] : []), ...qualified];
}

/** For each list of choices, the first that is free and that no other list offers. */
export function distinctNames(choices: readonly (readonly string[])[], isTaken: (name: string) => boolean): string[] {
  const offers = new Map<string, number>();
  for (const list of choices) for (const name of new Set(list)) offers.set(name, (offers.get(name) ?? 0) + 1);
  const given = new Set<string>();
  return choices.map((list) => {
    const isFree = (candidate: string): boolean => !isTaken(candidate) && !given.has(candidate);
    const last = list[list.length - 1];
    let name = list.find((candidate) => offers.get(candidate) === 1 && isFree(candidate)) ?? last;
    for (let number = 2; !isFree(name); number++) name = `${last}${number}`;
    given.add(name);
    return name;
  });
}
