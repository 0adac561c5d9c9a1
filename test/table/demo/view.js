/** What the shell's templates draw. */
const twoDigits = (number) => String(number).padStart(2, "0");

/** Initials on a colour of the name's own stand in for a portrait. */
function face(name) {
  const hue = [...name].reduce((sum, character) => (sum * 31 + character.codePointAt(0)) % 360, 0);
  const initials = name.split(/\s+/, 2).map((word) => [...word][0]);
  return { name, hue, initials: initials.join("") };
}

function bars(token) {
  return ["bar1", "bar2"].flatMap((name) => {
    const bar = token.isOwner && token.object.drawnBars[name];
    return bar
      ? {
          attribute: token[name].attribute,
          ...bar,
          name,
          percent: Math.clamp((100 * bar.value) / bar.max || 0, 0, 100),
        }
      : [];
  });
}

export function clockView() {
  const { year, day, hour, minute, second } = game.time.components;
  return {
    day: year * game.time.calendar.days.daysPerYear + day + 1,
    time: [hour, minute, second].map(twoDigits).join(":"),
    steps: [
      { label: "−1 h", seconds: -3600 },
      { label: "+1 round", seconds: CONFIG.time.roundTime || 6 },
      { label: "+10 min", seconds: 600 },
      { label: "+1 h", seconds: 3600 },
      { label: "+8 h", seconds: 8 * 3600 },
    ],
  };
}

export const actorsView = () =>
  game.actors.filter((actor) => actor.visible).map(({ uuid, name, type }) => ({ uuid, type, ...face(name) }));

export function combatView() {
  const { combat } = game;
  if (!combat) return null;
  const turns = combat.turns.map((turn) => ({ ...face(turn.name), active: turn === combat.combatant }));
  return { round: combat.round, turns, mayAdvance: game.user.isGM || combat.combatant?.isOwner };
}

export function tokensView() {
  return canvas.scene.tokens
    .filter((token) => token.actor && (game.user.isGM || !token.hidden))
    .map((token) => ({
      ...face(token.name),
      id: token.id,
      uuid: token.actor.uuid,
      controlled: token.object.controlled,
      bars: bars(token),
      effects: token.actor.temporaryEffects.filter((effect) => effect.img),
    }));
}

/** The controls for the selected token. */
export function hudView() {
  const token = canvas.tokens.controlled[0]?.document;
  if (!token?.actor) return null;
  const TokenClass = CONFIG.Token.documentClass;
  const listed = !foundry.utils.isEmpty(CONFIG.Actor.trackableAttributes);
  const { bar } = TokenClass.getTrackedAttributes(listed ? token.actor.type : token.actor.system);
  return {
    name: token.name,
    bars: bars(token),
    barChoices: TokenClass.getTrackedAttributeChoices({ bar, value: [] }),
    secondBar: token.bar2.attribute,
    statuses: Object.values(CONFIG.statusEffects)
      .filter(({ hud }) => hud !== false)
      .map((status) => ({ ...status, active: token.actor.statuses.has(status.id) })),
  };
}
