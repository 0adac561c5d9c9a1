import { PACES } from "../core/model/shared-state";
import { capitalised, t } from "../foundry/i18n";

/** For the tab and the party window. */
export const activityChoices = () =>
  Object.fromEntries(PACES.map((activity) => [activity, capitalised(t(`activity.${activity}`))]));
