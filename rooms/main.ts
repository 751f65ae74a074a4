import { addressOf, readSettings } from "./settings.ts";

// Importing Colyseus loads `.env`, so it must come after this line and before the settings are read.
process.env.DOTENV_CONFIG_QUIET ??= "true";
const { startServer } = await import("./server.ts");

try {
  const settings = readSettings(process.env);
  const { port } = await startServer(settings);
  console.log(`colyseus-combat is running at http://${addressOf(settings.host, port)}`);
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
