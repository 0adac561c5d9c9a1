import { isPlainObject, once, partition } from "es-toolkit";
import type { HouseRules } from "../../core/model/house-rules";
import { everyActor } from "../../foundry/actors";
import { t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";

/** Offered on fifth edition before any actor has them. Older editions have no common identifiers. */
const FIFTH_EDITION_CLASSES = "artificer bard cleric druid paladin ranger sorcerer warlock wizard".split(" ");

const titleCase = (id: string) => id.replace(/(?<=^|[\s-])\p{L}/gu, (first) => first.toLocaleUpperCase());

/** What the GM's windows ask about the world's casters. The actors are read once, when first needed. */
export class WorldCasters {
  readonly #casters = once(() =>
    everyActor().flatMap((actor) => {
      const classes = runtime.system.readCreature(actor)?.classes ?? [];
      return classes.length > 0 ? { actor, classes, rollData: once(() => actor.getRollData()) } : [];
    }),
  );

  readonly #classNames = once(() => {
    const usual = runtime.system.edition === "5e" ? FIFTH_EDITION_CLASSES : [];
    const played = this.#casters().flatMap(({ classes }) => classes.filter(({ id, name }) => id && name));
    return new Map([
      ...played.map(({ id, name }) => [id, titleCase(name)] as const),
      // An actor's class may be named for a subclass or a monster.
      ...usual.map((id) => [id, t(`editor.classNames.${id}`)] as const),
    ]);
  });

  /** Players' characters first. */
  readonly actors = once((): Actor[] => {
    const actors = this.#casters().map(({ actor }) => actor);
    return partition(
      actors.sort((a, b) => a.name.localeCompare(b.name)),
      ({ hasPlayerOwner }) => hasPlayerOwner,
    ).flat();
  });

  className(id: string): string {
    return this.#classNames().get(id) ?? titleCase(runtime.system.edition === "5e" ? id.replaceAll("-", " ") : id);
  }

  /** The identifier of a class, from its name as typed. */
  classId(typed: string): string {
    const name = typed.trim().toLowerCase();
    const [known] = [...this.#classNames()].find(([, each]) => each.toLowerCase() === name) ?? [];
    return known ?? (runtime.system.edition === "5e" ? name.replace(/\s+/g, "-") : name);
  }

  /** The classes that the world has or the rules name, and `others`, in the order of their names. */
  classIds({ classes, classOptions, customRules = [] }: HouseRules, others: Iterable<string> = []): string[] {
    const named = [
      ...Object.keys({ ...classes, ...classOptions }),
      ...customRules.flatMap((rule) => rule.classes ?? []),
    ];
    const ids = new Set([...this.#classNames().keys(), ...named, ...others]);
    return [...ids].sort((a, b) => this.className(a).localeCompare(this.className(b)));
  }

  /** The `@` names in a formula that are not among `known`, and that no caster's roll data has a value for. */
  unknownNames(formula: string, known: readonly string[]): string[] {
    const hasValue = (name: string) =>
      this.#casters().some(({ rollData }) => {
        const value = foundry.utils.getProperty(rollData(), name);
        return value !== undefined && !isPlainObject(value);
      });
    const names = new Set(formula.match(/(?<=@)[\w.-]+/g));
    return [...names].filter((name) => !known.includes(name) && !hasValue(name));
  }
}
