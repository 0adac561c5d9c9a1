/** Release 3 has ApplicationV2 sheets, class items and a caster level for each spell. */
export const isRelease3 = () => !game.system.version.startsWith("2.");
