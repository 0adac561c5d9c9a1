import { MODULE } from "../../foundry/runtime";
import { mountPoolBar } from "../../ui/pool-bar";
import { showsTab } from "../../ui/tab/panels";
import { mountTab } from "../../ui/tab/tab";
import { TAB } from "./sheet";
import { showPrices } from "./spell-list";
import type { Actor5e, Data } from "./types";

// Tidy 5e's sheets are its own classes, and take additions through its API.

type Register = (addition: object) => void;

interface TidyApi {
  models: Record<"HtmlTab" | "HtmlContent", new (properties: Data) => object>;
  registerCharacterTab: Register;
  registerNpcTab: Register;
  registerCharacterContent: Register;
  registerNpcContent: Register;
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "tidy5e-sheet.ready": (api: TidyApi) => void;
    }
  }
}

interface Context {
  actor: Actor5e;
}

interface Rendered {
  element: HTMLElement;
  data: Context;
}

/** The newer layout does not mark the name's row on an NPC. */
const NAME_ROW = '[data-tidy-sheet-part="name-header-row"], .npc .actor-details-name-row';

/** An empty element, which Tidy replaces on each render and `mount` then fills. */
const placeholder = (className: string, mount: (element: HTMLElement, actor: Actor) => unknown) => ({
  html: `<div class="${className}"></div>`,
  onRender({ element, data }: Rendered) {
    const empty = element.querySelector<HTMLElement>(`.${className}:empty`);
    if (empty) mount(empty, data.actor);
  },
});

const enabled = ({ actor }: Context) => showsTab(actor);

function register(api: TidyApi): void {
  const tab = new api.models.HtmlTab({
    ...placeholder("unslotted-tidy-tab", mountTab),
    tabId: MODULE,
    title: TAB.label,
    iconClass: TAB.icon,
    enabled,
  });
  const bar = new api.models.HtmlContent({
    ...placeholder("unslotted-sheet-bar", mountPoolBar),
    injectParams: { selector: NAME_ROW, position: "afterend" },
    enabled,
  });
  const prices = new api.models.HtmlContent({
    onRender: ({ element, data }: Rendered) => showPrices(data.actor, element),
  });
  api.registerCharacterTab(tab);
  api.registerNpcTab(tab);
  for (const content of [bar, prices]) {
    api.registerCharacterContent(content);
    api.registerNpcContent(content);
  }
}

export function extendTidy(): void {
  Hooks.on("tidy5e-sheet.ready", register);
}
