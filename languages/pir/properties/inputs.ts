import { showType } from "../../../src/core/show-type.ts";
import { asData, type Datatype, fieldTypes, reduce, type Type } from "../../../src/core/type.ts";
import { sameType } from "../../../src/core/type-equality.ts";
import { holdsFunction } from "../elaborate/comparisons.ts";

/** A datatype that nests ever larger instances of itself is followed only this deep. */
const INSTANCE_DEPTH = 6;

/** A type that an input may contain, with the parts of each way to build it. */
interface Component {
  readonly type: Type;
  alternatives: readonly (readonly Component[])[];
}

/** Why no search can range over this type, if so. */
export function inputProblem(type: Type): string | undefined {
  const components = componentsOf(type);
  for (const { type: part } of components) {
    if (part.kind === "forall") return `\`${showType(part)}\` is polymorphic`;
    if (part.kind === "function" && holdsFunction(part.from)) return `\`${showType(part)}\` takes a function`;
  }
  const finite = new Set<Component>();
  for (let known = -1; known < finite.size; ) {
    known = finite.size;
    for (const component of components) {
      if (component.alternatives.some((parts) => parts.every((part) => finite.has(part)))) finite.add(component);
    }
  }
  return finite.has(components[0]) ? undefined : "that type has no finite value";
}

function componentsOf(root: Type): Component[] {
  const components: Component[] = [];
  const instances = new Map<Datatype, Component[]>();
  const visit = (written: Type, enclosing: readonly Datatype[]): Component => {
    const type = reduce(written);
    const data = asData(type);
    const siblings = (data && instances.get(data.datatype)) ?? [];
    const known = siblings.find((sibling) => sameType(sibling.type, type));
    if (known) return known;
    const component: Component = { type, alternatives: [[]] };
    components.push(component);
    if (type.kind === "function") {
      visit(type.from, enclosing);
      component.alternatives = [[visit(type.to, enclosing)]];
    } else if (data && enclosing.filter((outer) => outer === data.datatype).length < INSTANCE_DEPTH) {
      instances.set(data.datatype, [...siblings, component]);
      component.alternatives = data.datatype.constructors.map((variant) =>
        fieldTypes(variant, data.typeArguments).map((field) => visit(field, [...enclosing, data.datatype])),
      );
    }
    return component;
  };
  visit(root, []);
  return components;
}
