import { resolve } from "node:path";
import express from "express";

/** The rooms that only the demo page uses, to spread into `defineServer({ rooms })`. */
export const demoRooms = {};

/** Serves the built page. The path is from the working directory, so it also holds for compiled rooms. */
export function serveDemo(app: express.Application): void {
  app.use(express.static(resolve("demo/dist")));
}
