// Past these, `npm run bench` fails.
export const LIMITS = {
  ours: { tiny: 2, large: 2.2, huge: 2.2, homing: 1, melee: 1, p99: 2, growth: 15, bytes: 150, view: 1 },
  lean: { tiny: 2, large: 1.5, huge: 1.5, homing: 0.7, melee: 0.7, p99: 2, growth: 15, bytes: 50, view: 1 },
};
