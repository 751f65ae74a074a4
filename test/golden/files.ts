import { readFileSync, writeFileSync } from "node:fs";

const fileOf = (scene) => new URL(`../fixtures/logs/${scene}.log`, import.meta.url);

export const textOf = (lines) => `${lines.join("\n").trimEnd()}\n`;
export const readLog = (scene) => readFileSync(fileOf(scene), "utf8").replaceAll("\r\n", "\n");
export const writeLog = (scene, lines) => writeFileSync(fileOf(scene), textOf(lines));
