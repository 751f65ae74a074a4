import { readFileSync, writeFileSync } from "node:fs";

const fileOf = (scene) => new URL(`../fixtures/logs/${scene}.log`, import.meta.url);

export const readLog = (scene) => readFileSync(fileOf(scene), "utf8").trimEnd().split(/\r?\n/);
export const writeLog = (scene, lines) => writeFileSync(fileOf(scene), `${lines.join("\n")}\n`);
