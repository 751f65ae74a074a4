import { along, type Point } from "../../shared/geometry.ts";

// Which parts of a straight line are in sight.

export interface Line {
  readonly from: Point;
  readonly angle: number;
}

/** A part of a line, as distances from its `from`. They are negative behind that point. */
export interface Stretch {
  start: number;
  end: number;
}

/** Walls can only be found by asking about points. This many are tried in each stretch that is in range. */
const SAMPLES = 32;
/** The edge of a wall's shadow is then narrowed down by this many halvings. */
const HALVINGS = 8;

/** The parts of `span` that lie in any of the circles and whose points pass `isSeen`, in order. */
export function stretchesOf(
  line: Line,
  span: Stretch,
  circles: Iterable<Point & { readonly radius: number }>,
  isSeen: (point: Point) => boolean,
): Stretch[] {
  const isSeenAt = (by: number) => isSeen(along(line.from, line.angle, by));
  return chordsOf(line, span, circles).flatMap((chord) => seenPartsOf(chord, isSeenAt));
}

/** Chords that overlap are merged. */
function chordsOf(
  { from, angle }: Line,
  span: Stretch,
  circles: Iterable<Point & { readonly radius: number }>,
): Stretch[] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const chords: Stretch[] = [];
  for (const { x, y, radius } of circles) {
    const aside = (x - from.x) * sin - (y - from.y) * cos;
    if (Math.abs(aside) >= radius) continue;
    const middle = (x - from.x) * cos + (y - from.y) * sin;
    const half = Math.sqrt(radius ** 2 - aside ** 2);
    const chord = { start: Math.max(middle - half, span.start), end: Math.min(middle + half, span.end) };
    if (chord.start < chord.end) chords.push(chord);
  }
  const merged: Stretch[] = [];
  for (const chord of chords.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && chord.start <= last.end) last.end = Math.max(last.end, chord.end);
    else merged.push(chord);
  }
  return merged;
}

function seenPartsOf({ start, end }: Stretch, isSeenAt: (by: number) => boolean): Stretch[] {
  const edgeBetween = (seen: number, hidden: number) => {
    for (let i = 0; i < HALVINGS; i++) {
      const middle = (seen + hidden) / 2;
      if (isSeenAt(middle)) seen = middle;
      else hidden = middle;
    }
    return seen;
  };
  const parts: Stretch[] = [];
  let open: Stretch | undefined;
  let previous = start;
  for (let i = 0; i <= SAMPLES; i++) {
    const by = i === SAMPLES ? end : start + ((end - start) * i) / SAMPLES;
    if (!isSeenAt(by)) {
      if (open) open.end = edgeBetween(previous, by);
      open = undefined;
    } else if (open) open.end = by;
    else parts.push((open = { start: i === 0 ? by : edgeBetween(by, previous), end: by }));
    previous = by;
  }
  return parts;
}
