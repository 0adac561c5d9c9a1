import type { Fact } from "../core/model/phrase";
import { PACES } from "../core/model/shared-state";
import { capitalised, localize, t } from "../foundry/i18n";

/** Pieces that the tab, the dialog and the party window share. */

export const activityChoices = () =>
  Object.fromEntries(PACES.map((activity) => [activity, capitalised(t(`activity.${activity}`))]));

export const factRows = (facts: Fact[] = []) =>
  facts.map(({ label, value }) => ({ label: localize(label), value: capitalised(value) }));
