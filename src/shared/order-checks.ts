/** The ways in which an attack can be aimed, besides at another unit. */
export interface AimRules {
  readonly point: boolean;
  /** At the attacker itself. */
  readonly self: boolean;
  /** At nothing. */
  readonly none: boolean;
  /** A wall between the attacker and its target refuses the order. */
  readonly needsSight: boolean;
}
