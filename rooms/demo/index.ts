import { resolve } from "node:path";
import { defineRoom } from "colyseus";
import express from "express";
import { SceneRoom } from "./scene-room.ts";
import { Sparring } from "./sparring.ts";

/** The rooms that only the demo page uses, to spread into `defineServer({ rooms })`. */
export const demoRooms = { sparring: defineRoom(Sparring), scene: defineRoom(SceneRoom) };

/** Serves the built page. The path is from the working directory, so it also holds for compiled rooms. */
export function serveDemo(app: express.Application): void {
  app.use(express.static(resolve("demo/dist")));
}
