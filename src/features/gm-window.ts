import { t } from "../foundry/i18n";
import { holdKeyboard } from "../ui/keyboard";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

export type RenderOptions = foundry.applications.api.HandlebarsApplicationMixin.RenderOptions;

type SyncArguments = [
  part: string,
  fresh: HTMLElement,
  prior: HTMLElement,
  state: foundry.applications.api.HandlebarsApplicationMixin.PartState,
];

/** Lets a burst of changes, such as a whole party's rest, cost one redraw. */
export const REDRAW_DELAY_MS = 30;

/** A window that opens for a GM only, and hears of changes to the world for as long as it is open. */
export abstract class GmWindow extends HandlebarsApplicationMixin(ApplicationV2<object>) {
  #changeHook = 0;

  /** Given an actor, only that actor has changed. */
  protected abstract worldChanged(actor?: Actor): void;

  /** The settings make a new window at each click. It must not replace one that holds unsaved work. */
  protected override _canRender(): false | undefined {
    if (!game.user.isGM) throw new Error(t("refusal.gmOnly"));
    const open = foundry.applications.instances.get(this.id);
    if (!open || open === this) return undefined;
    if (open.minimized) void open.maximize();
    open.bringToFront();
    return false;
  }

  protected override async _onFirstRender(context: object, options: RenderOptions): Promise<void> {
    await super._onFirstRender(context, options);
    holdKeyboard(this.element);
    this.#changeHook = Hooks.on("unslotted.change", (actor) => this.worldChanged(actor));
  }

  /** Foundry gives a redrawn input its focus back, but not its caret. */
  protected override _syncPartState(...[part, fresh, prior, state]: SyncArguments): void {
    super._syncPartState(part, fresh, prior, state);
    const input = fresh.querySelector<HTMLInputElement>("input[type=text]:focus");
    const old = input && prior.querySelector<HTMLInputElement>(`input[name="${CSS.escape(input.name)}"]`);
    if (old) input.setSelectionRange(old.selectionStart, old.selectionEnd);
  }

  protected override _onClose(options: RenderOptions): void {
    super._onClose(options);
    Hooks.off("unslotted.change", this.#changeHook);
  }
}
