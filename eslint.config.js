import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import globals from "globals";
import tseslint from "typescript-eslint";
import clientRuntime from "./scripts/lint/client-runtime.js";

const FOLDERS = ["schema", "shared", "protocol", "engine", "plugin", "client", "replay", "testing"];

/** A folder may import its own files, `values`, and `types` as types only. Each is a regular expression. */
function mayImport(files, values, types = []) {
  const allowed = [`(\\./|(\\.\\./)+(?!\\.|(${FOLDERS.join("|")})/))`, ...values];
  const message = "See the picture of the layers in docs/architecture.md.";
  const patterns = [{ regex: `^(?!${[...allowed, ...types].join("|")})`, message }];
  if (types.length > 0) patterns.push({ regex: `^(${types.join("|")})`, allowTypeImports: true, message });
  return { files: [files], rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] } };
}

/** The layers within each folder, lowest first. "." stands for the folder's own files. */
const LAYERS = {
  shared: ". grid fighter movement flight",
  protocol: ". packing",
  engine: "structures config model space mirror world movement hits zones projectiles attacks units loop .",
  plugin: "audience vision .",
  client: "time scene net prediction .",
};

/** No layer may import from a higher one, not even a type. */
const upwardImports = Object.entries(LAYERS).flatMap(([folder, names]) => {
  const layers = names.split(" ").map((name) => `src/${folder}/${name === "." ? "" : `${name}/**/`}*.ts`);
  const message = "See the picture of the layers in docs/architecture.md.";
  return layers.slice(0, -1).map((target, i) => ({ target, from: layers.slice(i + 1), message }));
});

const ours = (...folders) => folders.map((folder) => `(\\.\\./)+${folder}/`);

const publicEntriesOnly = {
  "@typescript-eslint/no-restricted-imports": [
    "error",
    { patterns: [{ regex: "(^|/)(src|dist)/", message: "Use the package's public entry points." }] },
  ],
};

/** Forbids every global of Node, browsers and newer JavaScript that the Colyseus SDK can do without. */
function onlySdkGlobals(...alsoAllowed) {
  const allowed = [...Object.keys(globals.es2017), "console", "setTimeout", "clearTimeout", ...alsoAllowed];
  const message = "Mini-game runtimes may lack it.";
  const names = Object.keys({ ...globals.builtin, ...globals.node, ...globals.browser });
  const forbidden = names.filter((name) => !allowed.includes(name)).map((name) => ({ name, message }));
  return { "no-restricted-globals": ["error", ...forbidden] };
}

export default defineConfig(
  globalIgnores(["**/dist/", "build/", "coverage/", "test/fixtures/"]),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: "error", "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] },
  },
  {
    files: ["src/**", "rooms/**/*.ts"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ["src/**"],
    plugins: { "import-x": importX },
    settings: { "import-x/extensions": [".ts"], "import-x/resolver-next": [createNodeResolver()] },
    rules: {
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "import-x/no-restricted-paths": ["error", { zones: upwardImports, basePath: import.meta.dirname }],
      // `import { type A }` still loads its module, but `no-cycle` takes it for an import of types alone.
      "@typescript-eslint/no-import-type-side-effects": "error",
    },
  },
  { files: ["demo/**"], languageOptions: { globals: globals.browser } },

  mayImport("src/schema/**", ["@colyseus/schema$"]),
  mayImport("src/shared/**", []),
  mayImport("src/protocol/**", ours("shared")),
  mayImport("src/engine/**", [...ours("schema", "shared", "protocol"), "(@colyseus/schema|zod|flatqueue)$"]),
  mayImport("src/plugin/**", [
    ...ours("engine", "schema", "shared", "protocol", "replay"),
    "(@colyseus/(core|schema)|zod)$",
    "node:",
  ]),
  mayImport("src/client/**", ours("shared", "protocol", "replay"), [
    ...ours("schema"),
    "@colyseus/(sdk|schema)$",
  ]),
  mayImport("src/replay/**", ours("shared", "protocol"), ours("schema")),
  mayImport("src/testing/**", [
    ...ours("engine", "plugin", "client", "shared", "protocol"),
    "@colyseus/(core|sdk|ws-transport/WebSocketClient)$",
    "(@sinonjs/fake-timers|zod)$",
    "node:",
  ]),
  { files: ["rooms/**", "demo/**"], rules: publicEntriesOnly },
  {
    // All that the client entry may import. test/loose-build/ runs it in such a runtime.
    files: ["src/{client,shared,protocol,replay}/**"],
    plugins: { client: clientRuntime },
    rules: {
      "client/no-iterable-as-array": "error",
      "client/no-newer-methods": "error",
      ...onlySdkGlobals(),
    },
  },
  // These use a global only once they have checked that it exists.
  { files: ["src/client/time/local-clock.ts"], rules: onlySdkGlobals("performance") },
  { files: ["src/replay/{decode,gunzip}.ts"], rules: onlySdkGlobals("TextDecoder", "DecompressionStream") },
  {
    // The same calls must always give the same events.
    files: ["src/engine/**"],
    rules: {
      "no-restricted-globals": [
        "error",
        "Date",
        "performance",
        "setTimeout",
        "setInterval",
        "process",
        "console",
      ],
      "no-restricted-properties": ["error", { object: "Math", property: "random" }],
    },
  },
);
