import { cached, line, oval, paint, radial, shape, type Box } from "./paint.ts";

/** All of these have a radius of one world unit, and the white ones are for tinting. */
const BOX: Box = [-112.5, -112.5, 225, 225];
const DISC = oval(0, 0, 100);

export const disc = cached(() => paint(BOX, (brush) => shape(brush, DISC, "#fff", 0)));

export const ring = cached(() => paint(BOX, (brush) => line(brush, DISC, "#fff", 7)));

export const glow = cached(() =>
  paint(BOX, (brush) => shape(brush, DISC, radial(brush, 100, "#fff", "#fff6", "#fff0"), 0)),
);

export const star = cached(() =>
  paint(BOX, (brush) => shape(brush, "M100 0Q12 12 0 100Q-12 12-100 0Q-12-12 0-100Q12-12 100 0z", "#fff", 0)),
);

export const bubble = cached(() =>
  paint(BOX, (brush) =>
    shape(brush, DISC, radial(brush, 100, "#fff0", "#fff0", "#fff1", "#fff2", "#fffc"), 0),
  ),
);

/** The trail of a blade that has swung clockwise through the x axis. */
export const crescent = cached(() =>
  paint(BOX, (brush) => shape(brush, "M34-94A100 100 0 0 1 87 50L58 33Q92-30 34-94z", "#fff", 0)),
);

export const sector = cached((degrees: number) =>
  paint(BOX, (brush) => {
    const half = (degrees * Math.PI) / 360;
    brush.moveTo(0, 0);
    brush.arc(0, 0, 100, -half, half);
    brush.fillStyle = radial(brush, 100, "#fff2", "#fff6", "#fff");
    brush.fill();
  }),
);

/** A guard that faces along the x axis. */
export const guardArc = cached(() =>
  paint(BOX, (brush) => shape(brush, "M26-96A100 100 0 0 1 26 96A125 125 0 0 0 26-96z", "#fff", 0)),
);

/** A soft line from the origin to (1, 0), one unit thick. */
export const ray = cached(() =>
  paint([0, -50, 100, 100], (brush) => {
    const across = brush.createLinearGradient(0, -50, 0, 50);
    ["#fff0", "#fff8", "#fff", "#fff8", "#fff0"].forEach((colour, i) => across.addColorStop(i / 4, colour));
    shape(brush, "M0-50H100V50H0z", across, 0);
  }),
);

export const flame = cached(() =>
  paint(BOX, (brush) => {
    shape(brush, "M0-100C20-40 64-20 64 34A64 64 0 0 1-64 34C-64-10-14-30 0-100z", "#ff7a2e", 0);
    shape(brush, "M0-14C14 16 34 28 34 56A34 34 0 0 1-34 56C-34 30-10 16 0-14z", "#ffe08a", 0);
  }),
);

export const snowflake = cached(() =>
  paint(BOX, (brush) => line(brush, "M0-90V90M-78-45L78 45M-78 45L78-45", "#d6f6ff", 26)),
);

/** A trap's ring of teeth. */
export const jaws = cached(() =>
  paint(BOX, (brush) => {
    for (let i = 0; i < 10; i++) {
      shape(brush, "M92-22L48 0 92 22z", "#eef3fb", 4);
      brush.rotate(Math.PI / 5);
    }
    line(brush, oval(0, 0, 92), "#7783a3", 12);
  }),
);
