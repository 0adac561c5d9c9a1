import * as v from "valibot";
import { phraseSchema } from "../model/phrase";
import type { CastResult } from "../model/ruleset";
import { FORMAT, openStored, parseStored } from "../model/stored";

const faces = v.array(v.number());

const diceRow = v.object({
  label: phraseSchema,
  formula: v.string(),
  total: v.number(),
  faces,
  dropped: v.optional(faces),
  /** Saves only. */
  target: v.optional(v.number()),
  success: v.optional(v.boolean()),
});
export type DiceRow = v.InferOutput<typeof diceRow>;

const cardSchema = v.object({
  /** The actor's UUID. */
  actor: v.string(),
  /** The key of the ledger entry. */
  key: v.string(),
  ruleset: v.string(),
  kind: v.string(),
  name: v.optional(v.string()),
  lines: v.array(phraseSchema),
  /** Shown to the actor's owners only. */
  secret: v.array(phraseSchema),
  dice: v.array(diceRow),
  /** What later rolls from the card need to know of the cast. */
  boosts: v.optional(
    v.object({
      level: v.number(),
      casterLevel: v.number(),
      extraScaling: v.number(),
      savePenalty: v.number(),
      perDie: v.number(),
    }),
  ),
  /** Cast by a hidden token: only the owners see our part. */
  concealed: v.optional(v.boolean()),
  undone: v.optional(v.boolean()),
});

/** Our part of a chat message, as its flags hold it. */
export type ChatCardData = v.InferOutput<typeof cardSchema> & { format: typeof FORMAT };

/** Throws `InvalidData`. */
export const readCard = (raw: unknown): ChatCardData => ({
  format: FORMAT,
  ...parseStored(cardSchema, openStored(raw, "card"), "card"),
});

/** What was done. */
export interface Receipt {
  refusal?: undefined;
  /** The key of the ledger entry. */
  key: string;
  card: ChatCardData;
  /** The dice library's own objects, for attaching to a message. */
  rolls: unknown[];
  /** Casts only. */
  result?: CastResult;
}
