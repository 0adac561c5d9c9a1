// A double of Token Action HUD 2: its groups of spells, the extenders that run after them, and what rebuilds it.
const GROUPS = {
  spell1: "1st-level-spells",
  spell2: "2nd-level-spells",
  spell3: "3rd-level-spells",
  pact: "pact-spells",
};

Hooks.once("ready", () => {
  const extenders = [];
  const hud = {
    actor: null,
    groups: {},
    builds: 0,
    addActionHandlerExtender: (extender) => extenders.push(extender),
    addGroupInfo({ id, info: { info1, info2 } }) {
      if (id in hud.groups) hud.groups[id] = { info1, info2 };
    },
    update() {
      if (!hud.actor) return;
      hud.builds++;
      for (const [slot, id] of Object.entries(GROUPS)) {
        const { value, max } = hud.actor.system.spells[slot];
        if (max) hud.groups[id] = { info1: { text: `${value}/${max}` } };
      }
      for (const extender of extenders) extender.extendActionHandler();
    },
  };
  game.tokenActionHud = hud;
  Hooks.callAll("tokenActionHudCoreAddActionHandlerExtenders", hud);
  for (const hook of ["updateActor", "forceUpdateTokenActionHud"]) Hooks.on(hook, hud.update);
});
