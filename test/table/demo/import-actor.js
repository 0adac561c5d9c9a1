import { escapeHTML } from "../client/utils.js";
import { tokenData } from "./token-data.js";

const MAX_MEGABYTES = 20;

async function readActor(file) {
  if (file.size > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_MEGABYTES} MB`);
  const data = JSON.parse(await file.text());
  const exportedFrom = data?._stats?.systemId ?? game.system.id;
  if (exportedFrom !== game.system.id) throw new Error(`it belongs to the ${exportedFrom} system, so switch to that`);
  if (!data?.name || !data.type) throw new Error("it is not an actor exported from Foundry");
  return data;
}

/** Adds an actor from a file made with Foundry's Export Data. A character goes to the first player. */
export async function importActor(file) {
  if (!game.user.isGM) return void ui.notifications.warn("Only the Gamemaster can add an actor.");
  try {
    const data = await readActor(file);
    const isCharacter = data.type === "character";
    const ownership = { default: 0, ...(isCharacter && { [game.users.players[0].id]: 3 }) };
    const actor = await Actor.create({ ...data, ownership, folder: null });
    await canvas.scene.createEmbeddedDocuments("Token", [tokenData(actor.toObject())]);
    ui.notifications.info(`Added ${escapeHTML(actor.name)}.`);
  } catch (error) {
    const cause = error instanceof SyntaxError ? `it is not JSON (${error.message})` : error.message;
    ui.notifications.error(escapeHTML(`${file.name} was not added: ${cause}.`));
  }
}
