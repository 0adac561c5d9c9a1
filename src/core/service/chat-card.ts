import * as v from "valibot";
import { phraseSchema } from "../model/phrase";
import { VERDICTS, type ActorCost, type CastResult } from "../model/ruleset";
import { boostsSchema, type Visibility } from "../model/shared-state";
import { FORMAT, openStored, parseStored } from "../model/stored";

const faces = v.array(v.number());

const diceRow = v.object({
  label: phraseSchema,
  formula: v.string(),
  total: v.number(),
  faces,
  dropped: v.optional(faces),
  /** For a save or a check. */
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
  rest: v.optional(v.picklist(["short", "long"])),
  verdict: v.optional(v.picklist(VERDICTS)),
  /** The category of fatigue that a tiring cast left. */
  fatigue: v.optional(v.number()),
  /** A long casting in combat, whose effect waits for its release. */
  held: v.optional(v.boolean()),
  /** On a prompt about a long casting, and on the card of its end: the key of the cast. */
  castKey: v.optional(v.string()),
  /** On a message that holds the cards of several casters. */
  actorName: v.optional(v.string()),
  lines: v.array(phraseSchema),
  /** Shown to the actor's owners only. */
  secret: v.array(phraseSchema),
  dice: v.array(diceRow),
  /** What RollTables gave, as plain text. */
  draws: v.optional(v.array(v.object({ table: v.string(), text: v.string() }))),
  boosts: v.optional(boostsSchema),
  /** Cast by a hidden token: only the owners see our part. */
  concealed: v.optional(v.boolean()),
  undone: v.optional(v.boolean()),
  /** What the undo could not take back. */
  kept: v.optional(v.array(phraseSchema)),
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
  actorCost?: ActorCost;
  /** Who is to see the card. Missing if everyone is. */
  visibility?: Visibility;
  /** For the release of a long casting: the spell that now takes effect. */
  spellId?: string;
}
