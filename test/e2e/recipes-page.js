// What a game would put around the recipes of the guides. The test bundles it with them, for the browser.
import { Client } from "@colyseus/sdk";
import { CombatView } from "colyseus-combat/client";
import * as Phaser from "phaser";
import { createElement, Profiler } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import * as THREE from "three";
import { Battle } from "./battle.js";
import { placeProjectile, poseUnit } from "./models.js";
import { Hud, refreshHud } from "./react-hud.js";

const join = (roomId) => new Client(globalThis.location.origin).joinById(roomId);

/** Each frame of the knight's sheet has ten times its number as its red, so a pixel tells the frame. */
function paintTextures({ textures }) {
  const knight = textures.createCanvas("knight", 9 * 16, 16);
  for (let frame = 0; frame < 9; frame++) {
    knight.context.fillStyle = `rgb(${frame * 10} 0 255)`;
    knight.context.fillRect(frame * 16, 0, 16, 16);
    knight.add(frame, 0, frame * 16, 0, 16, 16);
  }
  for (const name of ["arrow", "spark"]) textures.createCanvas(name, 4, 4);
}

export async function startPhaser(roomId) {
  const room = await join(roomId);
  const game = await new Promise((postBoot) => {
    const settings = { width: 320, height: 160, banner: false, audio: { noAudio: true } };
    new Phaser.Game({ type: Phaser.CANVAS, ...settings, callbacks: { postBoot } });
  });
  paintTextures(game);
  const scene = game.scene.add("battle", Battle, true, { room });
  return {
    game,
    /** Whether a view listens to the room's events. */
    isListening: () => room.onMessageHandlers.events["combat:events"]?.length > 0,
    /** The frame of the sheet that is on the canvas at a point of the world, if any. */
    frameAt(x, y) {
      const [red, , blue] = game.context.getImageData(x * 32, y * 32, 1, 1).data;
      return blue === 255 ? red / 10 : null;
    },
    restart: () =>
      new Promise((resolve) => {
        scene.events.once("create", () => game.events.once("postrender", () => resolve()));
        scene.scene.restart({ room });
      }),
  };
}

/** The model's clip turns its arm by a radian a second, so the arm's angle tells the clip's time. */
export async function startThree(roomId) {
  const view = new CombatView(await join(roomId));
  const [knight, arm, grenade] = [new THREE.Group(), new THREE.Group(), new THREE.Group()];
  knight.add(Object.assign(arm, { name: "arm" }));
  const mixer = new THREE.AnimationMixer(knight);
  const turn = new THREE.NumberKeyframeTrack("arm.rotation[z]", [0, 1], [0, 1]);
  const slash = mixer.clipAction(new THREE.AnimationClip("slash", 1, [turn]));

  const frames = [];
  globalThis.requestAnimationFrame(function frame(now) {
    view.update(now);
    const unit = view.units.get("a");
    if (unit) poseUnit(unit, knight, slash);
    for (const projectile of view.projectiles.values()) placeProjectile(projectile, grenade);
    mixer.update(1 / 60);
    if (unit) {
      frames.push({
        swingMs: unit.swing?.attack === "slash" ? unit.swing.elapsedMs : null,
        clipSeconds: arm.rotation.z,
        knight: knight.position.toArray(),
        facing: new THREE.Vector3(1, 0, 0).applyEuler(knight.rotation).toArray(),
        grenade: view.projectiles.size > 0 ? grenade.position.toArray() : null,
      });
    }
    globalThis.requestAnimationFrame(frame);
  });
  return { frames };
}

/** Notes, before each frame is painted, the HP of the unit "b" in the view and on the page. */
export async function startReact(roomId) {
  const view = new CombatView(await join(roomId));
  const { document, requestAnimationFrame } = globalThis;
  const element = document.body.appendChild(document.createElement("div"));
  const [frames, commits] = [[], []];
  const hud = createElement(
    Profiler,
    { id: "hud", onRender: () => commits.push(view.time) },
    createElement(Hud, { view, id: "b" }),
  );
  flushSync(() => createRoot(element).render(hud));
  commits.length = 0;

  requestAnimationFrame(function frame(now) {
    view.update(now);
    refreshHud();
    requestAnimationFrame(frame);
  });
  // A second callback of the same frame.
  requestAnimationFrame(function note() {
    frames.push({ inView: view.units.get("b")?.hp, onPage: parseInt(element.textContent) || undefined });
    requestAnimationFrame(note);
  });
  return { frames, commits };
}
