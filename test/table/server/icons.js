import { ROUTE_PREFIX } from "../common/constants.js";
import { cachedText } from "./files.js";

/** Foundry's own art cannot be used, so each of its icons is drawn with one from Font Awesome. */
const SUBSTITUTES = {
  aura: "sun",
  blind: "eye-slash",
  clockwork: "clock",
  daze: "face-dizzy",
  degen: "heart-crack",
  downgrade: "angles-down",
  falling: "person-falling",
  "item-bag": "sack-xmark",
  "mystery-man": "user",
  skull: "skull",
  sleep: "bed",
  unconscious: "face-dizzy",
  upgrade: "angles-up",
};

/** An SVG in place of any image that is not here, such as an imported actor's portrait. Our own stay missing. */
export function substituteIcon(pathname, files) {
  const name = pathname.match(/([^/]+)\.(?:svg|webp|png|jpe?g|gif|avif)$/i)?.[1];
  if (!name || !pathname.startsWith(ROUTE_PREFIX) || pathname.includes("/modules/unslotted/")) return null;
  const icon = Object.hasOwn(SUBSTITUTES, name) ? SUBSTITUTES[name] : "wand-sparkles";
  const file = files.at(`${ROUTE_PREFIX}vendor/fontawesome/svgs/solid/${icon}.svg`);
  return cachedText(file).replace("<svg ", '<svg fill="#b9b2a5" ');
}
