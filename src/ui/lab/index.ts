import type { HouseRules } from "../../rules/house-rules";

export const openLab = (rules: HouseRules): Promise<HouseRules> => Promise.resolve(rules);
