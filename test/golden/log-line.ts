const CAUSE = "source attack swing hit projectile status";

/** The fields that each event had in the release, besides `type`, `seq` and `at`. Never add to it. */
const FIELDS = {
  spawn: "unit kind team owner radius x y hp maxHp",
  remove: "unit",
  revive: "unit x y hp",
  teleport: "unit x y",
  maxHp: "unit hp maxHp",
  swing: "unit id attack kind angle hitAt endAt target point",
  cancel: "unit swing reason",
  launch: "id source attack motion x y angle speed distance swing target radius pierce targets claimant",
  land: "projectile x y reason impactAt",
  damage: `target amount hp impactAt absorbed overkill crit flushed ${CAUSE} splash damageType`,
  heal: `target amount hp impactAt ${CAUSE} splash crit flushed lifesteal`,
  miss: `target reason impactAt ${CAUSE}`,
  death: "unit assists killer killerOwner killerTeam",
  status: "unit status stacks until shield source",
};

export const RELEASED_TYPES = Object.keys(FIELDS);

/** An event without the fields that were added after the release. One of a newer type keeps only its stamp. */
export function asReleased(event) {
  const names = ["type", "seq", "at", ...(FIELDS[event.type]?.split(" ") ?? [])];
  return Object.fromEntries(
    names.filter((name) => event[name] !== undefined).map((name) => [name, event[name]]),
  );
}

// The last digits of a sine differ between versions of V8.
const rounded = (_key, value) => (typeof value === "number" ? Number(value.toFixed(6)) : value);

/** A line of a log. It leaves out `seq`, so that one more event changes one line. */
export function logLine(event) {
  const { type, seq, at, ...fields } = asReleased(event);
  const text = (value) => JSON.stringify(value, rounded).replace(/"([\w-]+)"/g, "$1");
  return [at, type, ...Object.entries(fields).map(([name, value]) => `${name}=${text(value)}`)].join(" ");
}
