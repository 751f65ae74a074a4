import { startServer } from "./server.ts";

const host = process.env.HOST || "127.0.0.1";
const wanted = Number(process.env.PORT || 2567);

try {
  if (!Number.isInteger(wanted) || wanted < 0 || wanted > 65_535) {
    throw new Error(`PORT must be a number from 0 to 65535, not "${process.env.PORT}".`);
  }
  const { port } = await startServer({ host, port: wanted });
  console.log(`colyseus-combat is running at http://${host.includes(":") ? `[${host}]` : host}:${port}`);
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
