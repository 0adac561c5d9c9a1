/** One change of an Active Effect to one of our numbers. */
export interface Modifier {
  /** "max", "recovery", "check", "cost.all", "cost.level3" or "cost.evocation". */
  target: string;
  operation: keyof typeof OPERATIONS;
  value: number;
}

export const OPERATIONS = {
  multiply: (base: number, value: number) => base * value,
  add: (base: number, value: number) => base + value,
  subtract: (base: number, value: number) => base - value,
  downgrade: Math.min,
  upgrade: Math.max,
  override: (_base: number, value: number) => value,
};

/** Applies the modifiers aimed at any of `targets`, in the order given. */
export const modify = (base: number, modifiers: readonly Modifier[], ...targets: string[]): number =>
  modifiers.reduce(
    (result, { target, operation, value }) =>
      targets.includes(target) ? OPERATIONS[operation](result, value) : result,
    base,
  );
