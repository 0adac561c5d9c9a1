import { MODULE } from "../../foundry/runtime";
import { adndHost } from "../adnd/host";
import { registerMapping, worldMapping } from "./mapping";
import { mappedSystem } from "./system";

export const genericHost = adndHost({
  ...mappedSystem(worldMapping),
  start() {
    registerMapping(() => undefined);
  },
});
