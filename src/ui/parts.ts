import { capitalised, say, t } from "../foundry/i18n";
import { ACTIVITIES } from "../core/model/shared-state";
import type { Fact } from "../core/model/phrase";

/** Pieces that the tab, the dialog and the party window share. */

export const activityChoices = () =>
  Object.fromEntries(ACTIVITIES.map((activity) => [activity, capitalised(t(`activity.${activity}`))]));

export const factRows = (facts: Fact[] = []) =>
  facts.map(({ label, value }) => ({ label: say(label), value: capitalised(value) }));
