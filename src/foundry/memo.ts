const MOST_KEPT = 1000;

/** Keeps what was worked out for each key. It forgets everything when full, so it cannot grow with a campaign. */
export function createMemo<Value>(): (key: string, work: () => Value) => Value {
  const known = new Map<string, Value>();
  return (key, work) => {
    if (known.size > MOST_KEPT) known.clear();
    if (!known.has(key)) known.set(key, work());
    return known.get(key) as Value;
  };
}
