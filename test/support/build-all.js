import { build } from "../../scripts/build.js";

export default () => build();
