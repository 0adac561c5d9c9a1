import { poolsOf } from "../core/service/queries";
import { runtime } from "./runtime";

export const poolOf = (actor: Actor, id = "general") =>
  poolsOf(runtime.casters.read(actor)).find((pool) => pool.id === id);
