/** Runs one task at a time for each id, so that two quick casts cannot spend the same points. */
export function createLock() {
  const tails = new Map<string, Promise<unknown>>();
  function locked<T>(id: string, task: () => Promise<T>): Promise<T> {
    const result = (tails.get(id) ?? Promise.resolve()).then(task);
    const release = () => tails.get(id) === tail && tails.delete(id);
    const tail: Promise<unknown> = result.then(release, release);
    tails.set(id, tail);
    return result;
  }
  return Object.assign(locked, { isHeld: (id: string) => tails.has(id) });
}
