import { t } from "../../foundry/i18n";
import { inform } from "../../foundry/notify";
import { MODULE } from "../../foundry/runtime";
import { templatePath } from "../../foundry/templates";
import { GmWindow } from "../gm-window";
import { reportOf, summaryOf, withoutPrivateData } from "./report";
import { checkWorld, type ProbeResult } from "./run";

const ICONS = { passed: "fa-check", failed: "fa-xmark", skipped: "fa-minus" };

/** Outlives the window, so that closing it and opening another cannot start a second check beside the first. */
const check = { running: false, results: [] as ProbeResult[] };

/** "Check this world": tries the module on the real system, and reports what does not hold. */
export class WorldCheck extends GmWindow {
  static override DEFAULT_OPTIONS = {
    id: `${MODULE}-world-check`,
    classes: [MODULE, "unslotted-world-check"],
    window: {
      title: "UNSLOTTED.settings.worldCheck.name",
      icon: "fa-solid fa-stethoscope",
      contentClasses: ["standard-form"],
    },
    position: { width: 600, top: 60 },
    actions: { run: WorldCheck.#run, copy: WorldCheck.#copy },
  };

  static override PARTS = { body: { template: templatePath("world-check"), scrollable: [".check-results"] } };

  static async #run(this: WorldCheck): Promise<void> {
    if (check.running) return;
    const redraw = () => foundry.applications.instances.get(this.id)?.render();
    Object.assign(check, { running: true, results: [] });
    await redraw();
    await checkWorld(({ detail, ...result }) => {
      check.results.push({ ...result, detail: detail && withoutPrivateData(detail) });
      void redraw();
    });
    check.running = false;
    await redraw();
  }

  static async #copy(): Promise<void> {
    await game.clipboard.copyPlainText(reportOf(check.results));
    inform(t("check.copied"));
  }

  protected worldChanged(): void {
    // The results are those of the last run, whatever has changed since.
  }

  protected override _prepareContext() {
    const { running, results } = check;
    const finished = !running && results.length > 0;
    const rows = results.map(({ name, status, detail }) => ({
      status,
      detail,
      icon: ICONS[status],
      verdict: t(`check.status.${status}`),
      claim: t(`check.probe.${name}`),
    }));
    return Promise.resolve({
      running,
      rows: rows.toSorted((a, b) => Number(b.status === "failed") - Number(a.status === "failed")),
      summary: running ? t("check.running") : finished && summaryOf(results),
      report: finished && reportOf(results),
    });
  }
}
