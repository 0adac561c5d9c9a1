import type { Receipt } from "../core/service/chat-card";
import { postTogether, type ActorReceipt } from "./post-card";
import { runtime } from "./runtime";

/** What happens to many casters at once, such as a rest or their level dice, makes one card. */

const GATHERED = ["rest", "restDice", "saves", "levelUp", "pass"];

let gathered: ActorReceipt[] | undefined;

/** Holds back the cards of what `work` records, and then posts them together. */
export async function inOneCard(title: string, work: () => Promise<unknown>): Promise<void> {
  const outer = gathered;
  const all = (gathered ??= []);
  try {
    await work();
  } finally {
    if (!outer && gathered === all) gathered = undefined;
    const stands = ({ actor, receipt }: ActorReceipt) => runtime.casters.entryOf(actor, receipt.key);
    if (!outer) await postTogether(all.filter(stands), title);
  }
}

const taken = new WeakSet<Receipt>();

export function gatherCard(actor: Actor, receipt: Receipt): void {
  if (!gathered || !GATHERED.includes(receipt.card.kind) || receipt.card.lines.length === 0) return;
  gathered.push({ actor, receipt });
  taken.add(receipt);
}

export const isGathered = (receipt: Receipt): boolean => taken.has(receipt);
