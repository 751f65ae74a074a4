import { afterEach, expect, it, jest } from "@jest/globals";
import { Room, getMessageBytes } from "@colyseus/core";
import { MapSchema, Schema } from "@colyseus/schema";
import { CombatPlugin } from "colyseus-combat";

// The check runs until it has passed once, so the order of these tests matters.

const start = () => new CombatPlugin({ attacks: {} });
afterEach(() => jest.restoreAllMocks());

it.each([
  ["onBeforePatch", Room.prototype, "broadcastPatch"],
  ["getMessageBytes.raw", getMessageBytes, "raw"],
  ["Schema.restore", Schema.prototype, "restore"],
  ["MapSchema", MapSchema.prototype, "delete"],
])("the plugin refuses a Colyseus whose %s has changed, and names the versions", (part, owner, method) => {
  jest.spyOn(owner, method).mockImplementation(() => {});
  expect(start).toThrow(part);
  expect(start).toThrow(/cannot run on @colyseus\/core \d+\.\d+\.\d+\S* and @colyseus\/schema \d+\.\d+\.\d+/);
});

it("the plugin accepts the installed Colyseus", () => {
  expect(start).not.toThrow();
});
