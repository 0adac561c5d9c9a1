import { createWorld, ownedBy } from "../harness/table.js";
import { Files, systemIds } from "../server/files.js";
import { serve } from "../server/http.js";
import { SCENE_ID } from "../server/world.js";
import { tokenData } from "./token-data.js";

const DEFAULT_SYSTEM = "dnd5e";

/** A world with a system's sample casters on its scene. The player owns the characters. */
function furnishedWorld(options, samples) {
  const { world } = createWorld(options);
  for (const sample of samples) {
    const isCharacter = sample.type === "character";
    const actor = world.store.read(
      world.insert("Actor", { ...sample, ownership: ownedBy(isCharacter ? "player" : []) }),
    );
    world.insert("Token", tokenData(actor), `Scene.${SCENE_ID}`);
  }
  return world;
}

/** Serves a world for each system and version, made when it is first visited and kept until the server stops. */
export async function serveDemo(port) {
  const titles = {};
  const samples = {};
  for (const system of systemIds()) {
    titles[system] = new Files({ system }).system.title.replace(" (stand-in)", "");
    samples[system] = (await import(`../systems/${system}/samples.js`)).samples;
  }

  const worlds = new Map();
  function worldFor(query) {
    const system = query.get("system") ?? DEFAULT_SYSTEM;
    const generation = Number(query.get("generation") ?? 14);
    if (!Object.hasOwn(titles, system)) throw new Error(`There is no system "${system}".`);
    const key = `${system} ${generation}`;
    if (!worlds.has(key)) {
      const world = furnishedWorld({ system, generation, seed: Date.now() }, samples[system]);
      world.packages.systems = titles;
      worlds.set(key, world);
    }
    return worlds.get(key);
  }
  return serve({ files: new Files({ system: DEFAULT_SYSTEM }), worldFor, port });
}
