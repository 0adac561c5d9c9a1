/** The limits on numbers from outside. Each is far past real play, and docs/common-rules.md states them. */

export const HIGHEST_CASTER_LEVEL = 100;

/** Points spent, restored or set in one step. */
export const LARGEST_AMOUNT = 1_000_000_000;

/** Stepping a combat back sets the clock back a little. From this many seconds on, the clock counts as behind. */
export const CLOCK_SLACK = 600;

/** A thousand years, near enough. */
export const MOST_HOURS = 9_000_000;
