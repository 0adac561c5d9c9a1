import type { EffectChange } from "../../systems/adapter";
import { isV14, MODES } from ".";

/** The fields of an Active Effect that hold these changes. */
export function effectData(changes: EffectChange[]): Record<string, unknown> {
  if (isV14()) {
    return {
      system: { changes: changes.map(({ operation, ...rest }) => ({ ...rest, type: operation, phase: "initial" })) },
    };
  }
  return {
    changes: changes.map(({ operation, value, ...rest }) =>
      operation === "subtract"
        ? { ...rest, mode: MODES.indexOf("add"), value: `-${value}` }
        : { ...rest, mode: MODES.indexOf(operation), value: String(value) },
    ),
  };
}

/** Version 13 shows the icon of any effect with a status. Version 14 must be told: 2 is always, and 0 never. */
export const iconData = (shown: boolean): Record<string, unknown> => (isV14() ? { showIcon: shown ? 2 : 0 } : {});
