export default {
  testMatch: ["<rootDir>/test/**/*.test.ts"],
  testPathIgnorePatterns: ["<rootDir>/test/e2e/"],
  modulePathIgnorePatterns: ["<rootDir>/(build|dist)/"],
  testEnvironment: "<rootDir>/test/support/environment.js",
  extensionsToTreatAsEsm: [".ts"],
  transform: { "\\.ts$": ["@swc/jest", { jsc: { parser: { syntax: "typescript" }, target: "es2022" } }] },
  moduleNameMapper: {
    "^colyseus-combat$": "<rootDir>/src/index.ts",
    "^colyseus-combat/(client|schema|testing)$": "<rootDir>/src/$1/index.ts",
  },
  // A property test runs dozens of simulations.
  testTimeout: 120_000,
  workerGracefulExitTimeout: 3000,
};
