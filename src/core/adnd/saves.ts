/** AD&D's saving throws go by the threat, where fifth edition's go by ability. */

/** A first-level wizard's save versus paralyzation, for an actor that has none. */
export const USUAL_SAVE = 14;

/** Whether Defence can be spent on a save. Breath and poison are not magic. */
export const isSaveAgainstMagic = (save: string): boolean => !/breath|poison/.test(save);
