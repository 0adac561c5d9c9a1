import { capitalised, say, t } from "../foundry/words";
import { ACTIVITIES } from "../rules/body";
import type { Fact } from "../rules/note";

/** Pieces that the tab, the dialog and the party window share. */

export const activityChoices = () =>
  Object.fromEntries(ACTIVITIES.map((activity) => [activity, capitalised(t(`activity.${activity}`))]));

export const factRows = (facts: Fact[] = []) =>
  facts.map(({ label, value }) => ({ label: say(label), value: capitalised(value) }));
