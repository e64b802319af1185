export { buildSolver as default } from "../../scripts/build.js";
