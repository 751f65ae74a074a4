import { ReplayView } from "colyseus-combat/client";
import { LINKS } from "../../src/testing/links.ts";
import { film } from "./watched-fight.ts";
import { memorySink, wildFight } from "./wild-fight.ts";

/** Records a wild fight over a laggy link, from the middle of it. `log` has the events of the recording. */
export async function recordedFight(seed, ms, rules = {}) {
  const f = await wildFight(seed, rules, { link: LINKS.mobile });
  await f.run(1500);
  const sink = memorySink();
  const recording = f.combat.record(sink, { fields: ["mana"] });
  f.log.length = 0;
  await f.run(ms);
  await recording.stop();
  return { text: sink.text(), log: f.log, combat: f.combat };
}

/** Opens a replay and films it. `play` draws frames of `frameMs` until the time no longer advances. */
export async function openReplay(file, options) {
  const camera = film(await ReplayView.load(file, options));
  let clock = 0;
  const next = (frameMs = 1000 / 60) => camera.shoot((clock += frameMs));
  const play = (frameMs, untilMs = camera.view.duration) => {
    while (next(frameMs).time < camera.view.startAt + untilMs);
    return camera;
  };
  return { ...camera, next, play };
}

export const bySeq = (events) => events.filter(({ seq }) => seq).sort((a, b) => a.seq - b.seq);
