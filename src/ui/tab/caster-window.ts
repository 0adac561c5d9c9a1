import { t } from "../../foundry/i18n";
import { showsTab, TAB_ICON } from "./panels";
import { mountTab } from "./tab";

/** The tab in a window of its own, which needs nothing of a sheet's markup. */
class CasterWindow extends foundry.applications.api.ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    classes: ["unslotted", "unslotted-window"],
    window: { icon: TAB_ICON, resizable: true },
    position: { width: 440, height: 620 },
  };

  constructor(
    readonly actor: Actor,
    id: string,
  ) {
    super({ id });
  }

  override get title(): string {
    return t("tab.windowTitle", { name: this.actor.name });
  }

  protected override _renderHTML(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  protected override _replaceHTML(_result: unknown, content: HTMLElement): void {
    mountTab(content, this.actor);
  }
}

export async function openCasterWindow(actor: Actor): Promise<void> {
  if (!showsTab(actor)) return;
  const id = `unslotted-caster-${actor.uuid.replaceAll(".", "-")}`;
  await (foundry.applications.instances.get(id) ?? new CasterWindow(actor, id)).render({ force: true });
}
