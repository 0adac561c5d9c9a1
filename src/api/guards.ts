import * as v from "valibot";
import { PACES } from "../core/model/shared-state";
import { isRecord, notArray } from "../core/model/stored";

/** A thousand years. Anything longer is a slip. */
const MOST_HOURS = 9_000_000;

const fields = <Fields extends v.ObjectEntries>(entries: Fields) =>
  v.optional(notArray(v.partial(v.strictObject(entries))), {});

/** The shapes of the commands' arguments. Whether their values make sense is for the rules to say. */
export const SHAPES = {
  name: v.string(),
  yesOrNo: v.boolean(),
  rest: v.picklist(["short", "long"]),
  castOptions: fields({ dialog: v.boolean() }),
  input: fields({
    amount: v.number(),
    target: v.string(),
    targets: v.array(v.string()),
    levels: v.array(v.number()),
    rolls: notArray(v.record(v.string(), v.number())),
  }),
  span: v.strictObject({
    hours: v.pipe(v.number(), v.minValue(0), v.maxValue(MOST_HOURS)),
    activity: v.optional(v.picklist(PACES)),
    actors: v.optional(v.array(v.unknown()), []),
  }),
  changes: v.optional(v.custom<Record<string, unknown>>(isRecord, "Expected an object"), {}),
};

export function requireGm(): void {
  if (!game.user.isGM) throw new Error("Unslotted: only a GM may do this.");
}
