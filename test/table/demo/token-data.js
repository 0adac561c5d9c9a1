/** A token for an actor's source, with the module's pool as its second bar. Only a character's is linked. */
export const tokenData = ({ _id, type, prototypeToken }) => ({
  ...prototypeToken,
  actorId: _id,
  actorLink: type === "character",
  bar2: { attribute: "unslotted.pool" },
});
