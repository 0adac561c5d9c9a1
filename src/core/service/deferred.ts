export type Task = (...args: never[]) => unknown;

type Deferred<Code, Name extends keyof Code> = {
  [Key in Name]: Code[Key] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** Stands in for functions of code that is not loaded yet. Each waits for it, and calls keep their order. */
export function deferred<Name extends string, Code extends Record<Name, Task>>(
  load: () => Promise<Code>,
  ...names: Name[]
): Deferred<Code, Name> {
  const standIn =
    (name: Name) =>
    async (...args: never[]) =>
      (await load())[name](...args);
  return Object.fromEntries(names.map((name) => [name, standIn(name)])) as Deferred<Code, Name>;
}
