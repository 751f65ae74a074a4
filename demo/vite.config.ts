import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const entry = (name: string) => fileURLToPath(new URL(`../src/${name}/index.ts`, import.meta.url));

export default defineConfig({
  // A game that installs the package needs no aliases.
  resolve: {
    alias: { "colyseus-combat/client": entry("client"), "colyseus-combat/schema": entry("schema") },
  },
  // PixiJS alone is above the default.
  build: { chunkSizeWarningLimit: 1000 },
});
