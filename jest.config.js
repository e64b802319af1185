export default {
  roots: ["<rootDir>/test"],
  testMatch: ["**/*.test.ts"],
  extensionsToTreatAsEsm: [".ts"],
  transform: {
    "\\.ts$": ["@swc/jest", { jsc: { target: "es2022" } }],
    "\\.pir$": "<rootDir>/test/support/text-transform.js",
  },
  globalSetup: "<rootDir>/test/support/build-solver.js",
  testTimeout: 120_000,
};
