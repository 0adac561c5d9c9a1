import { chancePercent } from "../../../core/model/phrase";
/** Works a rule out for one of the world's casters, by the same quote as a real cast. Nothing is rolled or saved. */
import { levelsOf, whenOf, type CustomRule } from "../../../core/custom-rules/schema";
import { highestLevel } from "../../../core/model/caster";
import { ruleChoice } from "../../../core/model/choices";
import type { Spell } from "../../../core/model/creature";
import type { HouseRules } from "../../../core/model/house-rules";
import { compact } from "../../../core/model/phrase";
import type { CheckPreview } from "../../../core/model/ruleset";
import type { SharedChange } from "../../../core/model/shared-state";
import { slotAsSpell } from "../../../core/model/spell";
import { clamp, range } from "../../../core/model/tables";
import { RULESETS } from "../../../core/rulesets";
import { poolsOf } from "../../../core/service/queries";
import { withChange, type CasterSnapshot } from "../../../core/service/reader";
import { quote } from "../../../core/service/steps";
import { capitalised, localize, t } from "../../../foundry/i18n";
import { runtime } from "../../../foundry/runtime";
import { formInput } from "../../../ui/form-group";
import { freshCaster } from "../../setup/fresh-caster";
import type { WorldCasters } from "../casters";

/** What the GM has picked to try the rule on. */
export interface Trial {
  actor?: string;
  level?: string;
}

/** Casters are tried in turn for one that the rule covers, but not through a whole bestiary. */
const MOST_TRIED = 30;

/** The rule alone, as it is once it applies: on its scene, and with nothing else to pay. */
function supposing(rules: HouseRules, rule: CustomRule): HouseRules {
  const { place: _place, ...anywhere } = rule;
  const { above: _above, when: _when, ...always } = anywhere;
  const tried = whenOf(rule) === "short" ? { ...always, then: [...rule.then, { waive: true as const }] } : anywhere;
  return { ...rules, customRules: [tried] };
}

function coveredCaster(actor: Actor, rules: HouseRules): CasterSnapshot | undefined {
  const lookup = runtime.casters.read(actor, rules);
  return lookup.status === "caster" && lookup.ctx.customRules?.length ? lookup : undefined;
}

/** One of the caster's own, if they have one of that level. */
const spellOf = ({ ctx }: CasterSnapshot, level: number): Spell => {
  const ofLevel = ctx.book().filter((spell) => spell.level === level && spell.source === "book");
  return ofLevel.find(({ prepared }) => prepared) ?? ofLevel[0] ?? { ...slotAsSpell(level), source: "book" };
};

function checkView({ formula, save, target, chance, stakes }: CheckPreview) {
  const percent = chance === undefined ? undefined : chancePercent(chance);
  return {
    roll: save ? t("builder.example.save", { save, target }) : t("builder.example.roll", { formula, target }),
    percent,
    odds: percent !== undefined && t("builder.example.odds", { percent }),
    stakes: stakes.map(capitalised),
  };
}

const poolShares = ({ then }: CustomRule) =>
  then.flatMap(({ if: test }) => (typeof test === "object" && "poolAtMost" in test ? test.poolAtMost : []));

/** A full pool would not show a step that waits for a low one, so the caster has spent just enough to reach it. */
function drained(snapshot: CasterSnapshot, share: number, cost = 0): CasterSnapshot {
  const max = poolsOf(snapshot)[0]?.max ?? 0;
  const spent: SharedChange & { spend: number } = { spend: Math.max(0, max - cost - Math.floor(share * max)) };
  return withChange(snapshot, spent, RULESETS);
}

function castView(snapshot: CasterSnapshot, rule: CustomRule, level: number) {
  const spell = spellOf(snapshot, level);
  const choices = whenOf(rule) === "chosen" ? { [ruleChoice(rule.name)]: rule.most ? 1 : true } : {};
  const fresh = quote(snapshot, spell, choices);
  const shares = poolShares(rule);
  const hasPool = poolsOf(snapshot).length > 0;
  const quoted =
    shares.length > 0 && hasPool ? quote(drained(snapshot, Math.min(...shares), fresh.cost), spell, choices) : fresh;
  if (quoted.refusal) return { refusal: localize(quoted.refusal) };
  const prices = (quoted.draws ?? []).map(({ cost, value, name }) =>
    t("builder.example.price", { cost, value, pool: name }),
  );
  const lines = compact([
    ...prices,
    quoted.spendsSlot && t("builder.example.slot", { level }),
    ...(quoted.stakes ?? []).map(capitalised),
    shares.length > 0 && !hasPool && t("builder.example.noPool", { name: snapshot.ctx.caster.name }),
  ]);
  const checks = (quoted.checks ?? []).filter(({ name }) => name === rule.name).map(checkView);
  return { lines, checks, idle: lines.length + checks.length === 0 };
}

const menu = (name: keyof Trial, value: string, labels: Map<string, string>) =>
  formInput({
    name: `trial.${name}`,
    ariaLabel: t(`builder.example.${name}`),
    field: { kind: "choice", values: [...labels.keys()] },
    labelOf: (each) => labels.get(each) ?? each,
    value,
  });

/** What templates/editor-example.hbs draws. */
export async function exampleView(world: HouseRules, rule: CustomRule, casters: WorldCasters, trial: Trial) {
  const rules = supposing(world, rule);
  const actors = casters.actors();
  const actor =
    actors.find(({ uuid }) => uuid === trial.actor) ??
    actors.slice(0, MOST_TRIED).find((each) => coveredCaster(each, rules)) ??
    actors[0];
  if (!actor) return { note: t("builder.example.nobody") };
  const actorMenu = menu("actor", actor.uuid, new Map(actors.map(({ uuid, name }) => [uuid, name])));
  const covered = coveredCaster(actor, rules);
  if (!covered) return { actorMenu, note: t("builder.example.notCovered", { name: actor.name }) };

  const snapshot = await freshCaster(covered, "max");
  const [first, last] = levelsOf(rule);
  const top = clamp(highestLevel(snapshot.ctx), first, last);
  const level = clamp(Number(trial.level ?? top), first, top);
  const spells = range(first, top).map((each) => {
    const spell = spellOf(snapshot, each).name;
    return [
      String(each),
      t(spell ? "builder.example.spell" : "builder.example.anySpell", { spell, level: each }),
    ] as const;
  });
  return { actorMenu, levelMenu: menu("level", String(level), new Map(spells)), ...castView(snapshot, rule, level) };
}
