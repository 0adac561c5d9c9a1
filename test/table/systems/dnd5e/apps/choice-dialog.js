import { templatePath } from "../utils.js";
import { Dialog5e } from "./dialog.js";

class ActivityChoiceDialog extends Dialog5e {
  static DEFAULT_OPTIONS = {
    classes: ["activity-choice"],
    position: { width: 350 },
    actions: {
      choose(event, button) {
        this.chosen = button.dataset.activityId;
        this.close();
      },
    },
  };

  static PARTS = { activities: { template: templatePath("choices") } };

  async _prepareContext() {
    return { activities: this.options.activities };
  }
}

export async function chooseActivity(item, activities) {
  const choices = activities.map(({ id, name }) => ({ id, name }));
  const dialog = new ActivityChoiceDialog({ activities: choices, window: { title: item.name } });
  await dialog.prompt();
  return item.system.activities.get(dialog.chosen);
}
