import { attempt } from "../../src/core/failure.ts";
import type { Language } from "../../src/core/language.ts";
import type { Primitive } from "../../src/symeval/primitive.ts";
import { PIR_BUILTINS } from "./builtins.ts";
import { Loader } from "./loader.ts";
import { outlineTypes } from "./outline.ts";
import { programOf } from "./program.ts";

export const pir: Language<Primitive> = {
  name: "pir",
  load: (path) =>
    attempt(path, () => {
      const file = new Loader().load(path);
      const target = file.target ?? file;
      const types = () => outlineTypes(target);
      return programOf(file, { language: "Pir", builtins: PIR_BUILTINS, module: target.module, types });
    }),
};
