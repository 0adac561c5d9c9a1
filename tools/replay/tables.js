import { seededRandom } from "../../test/table/common/random.js";
import { NodeTable } from "../../test/table/harness/node-table.js";

/** Starting two clients takes longer than playing most scenarios, so a system's table is emptied and used again. */
const spare = new Map();

async function open(system) {
  const table = new NodeTable({ system });
  const settings = structuredClone(table.world.settings);
  return { table, settings, gm: await table.join("gm"), player: await table.join("player") };
}

/** Puts the world back as it began: no documents, the first settings, and the clock at 0. */
async function empty({ table, settings, gm }) {
  const { game, Actor, ChatMessage, Scene } = gm.globals;
  await Actor.deleteDocuments([...game.actors.keys()]);
  await ChatMessage.deleteDocuments([...game.messages.keys()]);
  await Scene.deleteDocuments([...game.scenes.keys()]);
  for (const id of Object.keys(table.world.settings)) {
    const { namespace, key, default: initial } = game.settings.settings.get(id);
    await game.settings.set(namespace, key, settings[id] ?? initial);
  }
  await table.settle();
}

async function discard({ table }) {
  await table.takeProblems();
  await table.close();
}

/** Lends `play` an empty world with a GM and a player. Its unscripted dice fall the same way every time. */
export async function withTable(system, play) {
  const clients = spare.get(system) ?? (await open(system));
  spare.delete(system);
  for (const [stream, client] of [clients.gm, clients.player].entries()) {
    client.globals.CONFIG.Dice.randomUniform = seededRandom(1, stream);
    Object.assign(client.standIn, { faces: [], answers: [], notifications: [], dialogs: [], opened: [] });
  }
  try {
    const result = await play(clients);
    await empty(clients);
    spare.set(system, clients);
    return result;
  } catch (error) {
    await discard(clients);
    throw error;
  }
}

export async function closeTables() {
  for (const clients of spare.values()) await discard(clients);
  spare.clear();
}
