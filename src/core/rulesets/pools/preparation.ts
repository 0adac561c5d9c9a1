import * as v from "valibot";
import { classFor, highestLevel } from "../../model/caster";
import { durationNote, MINUTE } from "../../model/casting-time";
import type { Spell } from "../../model/creature";
import { note, refuse, type Refused } from "../../model/phrase";
import { oncePerScene, type ActionInput, type Memory, type Scene, type Verdict } from "../../model/ruleset";
import { sparse, type Shape } from "../../model/stored";
import { sum } from "../../model/tables";

/**
 * The spells held in mind. Fifth edition keeps that list itself. Elsewhere ours starts from the system's and takes
 * over at the first cast or change, so that the rules for changing it cannot be walked around.
 */

const ids = v.array(v.string());

export const memoryFields = { held: v.optional(ids) };
export type MemoryState = Shape<typeof memoryFields>;

export const memoryChangeFields = sparse({ hold: ids, drop: ids });
export type MemoryChange = Shape<typeof memoryChangeFields>;

type MemoryScene = Scene<object, MemoryState>;
type Places = Memory["places"];

export function changeMemory<State extends MemoryState>(state: State, { hold, drop }: MemoryChange): State {
  if (!hold && !drop) return state;
  return { ...state, held: [...new Set([...(state.held ?? []), ...(hold ?? [])])].filter((id) => !drop?.includes(id)) };
}

/** The levelled spells that this ruleset pays for. */
export const ownBook = (scene: Scene): Spell[] =>
  scene.book().filter((spell) => spell.level > 0 && spell.source === "book" && classFor(scene.caster, spell));

const shelfOf = ({ level, calling }: Spell): string => `${calling ?? ""}${level}`;

/** The first of these spells that fit their places. */
function fitting(spells: Spell[], places: Places): Spell[] {
  const taken = new Map<string, number>();
  return spells.filter((spell) => {
    const count = (taken.get(shelfOf(spell)) ?? 0) + 1;
    taken.set(shelfOf(spell), count);
    return count <= places(spell);
  });
}

/** What the system has memorised, as far as there are places for it. */
const seedOf = oncePerScene((scene: Scene, places: Places) =>
  fitting(
    ownBook(scene).filter(({ prepared }) => prepared),
    places,
  ).map(({ id }) => id),
);

export function isHeld(scene: MemoryScene, spell: Spell, places: Places): boolean {
  if (spell.level === 0 || spell.source === "feature") return true;
  if (spell.level > highestLevel(scene, spell)) return false;
  if (scene.caster.edition === "5e") return spell.prepared;
  return (scene.state.held ?? seedOf(scene, places)).includes(spell.id);
}

/** Takes the list over from the system, if that is still to do. */
export const adoptSeed = (scene: MemoryScene, places: Places): MemoryChange =>
  scene.caster.edition === "adnd" && !scene.state.held ? { hold: seedOf(scene, places) } : {};

export interface Study {
  memory: Memory;
  minutesPerLevel: number;
  /** Whether these changes need neither time nor rest. A GM's never do. */
  isFree?(dropped: Spell[]): boolean;
  /** Why a change that is not free cannot be made now. */
  obstacle?: Refused;
}

/** Holds exactly the spells in `targets`. */
export function planStudy(scene: MemoryScene, { targets }: ActionInput, study: Study): Verdict<MemoryChange> {
  if (!targets) return refuse("nothingToDo");
  const { memory } = study;
  const book = ownBook(scene);
  const wanted = book.filter(({ id }) => targets.includes(id));
  const added = wanted.filter((spell) => !memory.holds(spell));
  const dropped = book.filter((spell) => memory.holds(spell) && !wanted.includes(spell));
  const free = scene.gm || study.isFree?.(dropped) === true;

  const unplaced = added.find((spell) => spell.level > highestLevel(scene, spell));
  if (unplaced) return refuse("noPlace", { spell: unplaced.name });
  if (!scene.gm) {
    const unknown = added.find((spell) => !memory.knows(spell));
    if (unknown) return refuse("unlearned", { spell: unknown.name });
    const fit = fitting(wanted, (spell) => memory.places(spell));
    const extra = wanted.find(
      (spell) => !fit.includes(spell) && added.some((each) => shelfOf(each) === shelfOf(spell)),
    );
    if (extra) return refuse("tooManyHeld", { level: extra.level, count: memory.places(extra) });
  }
  if (!free && study.obstacle) return study.obstacle;

  const seconds = free ? 0 : sum(added.map(({ level }) => level)) * study.minutesPerLevel * MINUTE;
  const before = scene.state.held ?? [];
  const after = wanted.map(({ id }) => id);
  const change = {
    hold: after.filter((id) => !before.includes(id)),
    drop: before.filter((id) => !after.includes(id)),
    pass: seconds > 0 ? ({ seconds, activity: "walking", idle: true } as const) : undefined,
  };
  const spells = added.map(({ name }) => name).join(", ");
  const time = durationNote(seconds, scene.caster.round);
  const lines = seconds > 0 ? [note("card.studied", { spells, time })] : [];
  return {
    preview: seconds > 0 ? note("study.takes", { time }) : note("study.free"),
    resolve: () => ({ change, lines }),
  };
}
