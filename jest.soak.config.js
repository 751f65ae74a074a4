import config from "./jest.config.js";

// The property tests, with this many times the runs, from a new seed that a failure prints.
process.env.SOAK ??= "40";

export default { ...config, testMatch: ["<rootDir>/test/properties/*.test.ts"], testTimeout: 3_600_000 };
