const shared = {
  roots: ["<rootDir>/test"],
  extensionsToTreatAsEsm: [".ts"],
  transform: {
    "\\.ts$": ["@swc/jest", { jsc: { target: "es2022" } }],
    "\\.pir$": "<rootDir>/test/support/text-transform.js",
  },
};

/** Workers and the command line run from dist/, so their tests build it first. The others need only the solver. */
const BUILT = "**/test/{api,cli}/**/*.test.ts";

export default {
  projects: [
    { ...shared, testMatch: ["**/*.test.ts", `!${BUILT}`], globalSetup: "<rootDir>/test/support/build-solver.js" },
    { ...shared, testMatch: [BUILT], globalSetup: "<rootDir>/test/support/build-all.js" },
  ],
  testTimeout: 120_000,
};
