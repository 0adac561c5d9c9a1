import { runtime } from "../../foundry/runtime";
import type { Actor5e } from "./types";

export { castingActivity, readSpell, usesSlots } from "./spells";

export const casterOf = (actor: Actor5e) => runtime.casters.casterOf(actor);
