// Past these, `npm run bench` fails. Each ratio of times is about a fifth above the worst that the documented code gives.
export const LIMITS = {
  ours: {
    tiny: 1.7,
    small: 2.6,
    large: 4.1,
    huge: 3.2,
    homing: 1.6,
    melee: 1.3,
    p99: 2.6,
    bytes: 151,
    view: 1.5,
  },
  lean: {
    tiny: 1.25,
    small: 1.7,
    large: 2.9,
    huge: 2.9,
    homing: 1,
    melee: 0.95,
    p99: 3.4,
    bytes: 47,
    view: 1.45,
  },
};
