// `npm run fixtures:logs`: rewrites test/fixtures/logs/ with the events that the scenes give today.
import { writeLog } from "./files.ts";
import { SCENES } from "./scenes.ts";

for (const [name, play] of Object.entries(SCENES)) writeLog(name, await play());
