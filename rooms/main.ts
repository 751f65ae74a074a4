import { startServer } from "./server.ts";
import { addressOf, readSettings } from "./settings.ts";

try {
  const settings = readSettings(process.env);
  const { port } = await startServer(settings);
  console.log(`colyseus-combat is running at http://${addressOf(settings.host, port)}`);
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
