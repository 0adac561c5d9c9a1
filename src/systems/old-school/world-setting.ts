import type { AnyObject } from "@league-of-foundry-developers/foundry-vtt-types/utils";
import { FORMAT, InvalidData, readOrError } from "../../core/model/stored";
import { runUpkeepForWorld } from "../../foundry/document-hooks";
import { MODULE } from "../../foundry/runtime";

declare global {
  interface SettingConfig {
    "unslotted.mapping": AnyObject;
    "unslotted.words": AnyObject;
  }
}

/** A setting that changes how actors are read. Invalid data is left as it is, and reads as the default. */
export class WorldSetting<Value> {
  #cached?: { value: Value; error?: InvalidData };

  /** `parse` throws `InvalidData`. */
  constructor(
    private readonly key: "mapping" | "words",
    private readonly parse: (raw: unknown) => Value,
  ) {}

  get value(): Value {
    return this.#read().value;
  }

  get error(): InvalidData | undefined {
    return this.#read().error;
  }

  get isSaved(): boolean {
    return "format" in game.settings.get(MODULE, this.key);
  }

  #read() {
    if (this.#cached) return this.#cached;
    const value = readOrError(() => this.parse(game.settings.get(MODULE, this.key)));
    return (this.#cached = value instanceof InvalidData ? { value: this.parse({}), error: value } : { value });
  }

  register(): void {
    const onChange = () => {
      this.#cached = undefined;
      Hooks.callAll("unslotted.change");
      void runUpkeepForWorld();
    };
    game.settings.register(MODULE, this.key, { scope: "world", config: false, type: Object, default: {}, onChange });
  }

  /** Throws `InvalidData` for bad fields, and for a setting from a newer release, which must not be overwritten. */
  async save(fields: object): Promise<void> {
    if (this.error?.newer) throw this.error;
    const stored = { format: FORMAT, ...fields };
    this.parse(stored);
    await game.settings.set(MODULE, this.key, stored);
  }
}
