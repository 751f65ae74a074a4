// Past these, `npm run bench` fails. Each ratio of times is about a quarter above the documented one, for noise.
export const LIMITS = {
  ours: {
    tiny: 2.8,
    small: 3,
    large: 4.9,
    huge: 3.1,
    homing: 3.2,
    melee: 2.3,
    p99: 2,
    growth: 20,
    bytes: 155,
    view: 2.3,
  },
  lean: {
    tiny: 2,
    small: 3,
    large: 4.9,
    huge: 3.1,
    homing: 2.6,
    melee: 2,
    p99: 2,
    growth: 20,
    bytes: 50,
    view: 2.4,
  },
};
