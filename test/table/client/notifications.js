import { hasDom, standIn } from "./stand-in.js";

const LIFETIME_MS = 5000;

export class Notifications {
  #shownUntil = new WeakMap();

  notify(text, type = "info", { localize = false, format, permanent = false, escape = true } = {}) {
    let message = text instanceof Error ? text.message : String(text);
    let html = message;
    if (format) {
      const safe = Object.entries(format).map(([key, value]) => [key, foundry.utils.escapeHTML(value)]);
      html = game.i18n.format(message, escape ? Object.fromEntries(safe) : format);
      message = game.i18n.format(message, format);
    } else if (localize) html = message = game.i18n.localize(message);

    const notification = { type, message };
    standIn.notifications.push(notification);
    this.#shownUntil.set(notification, permanent ? Infinity : Date.now() + LIFETIME_MS);
    if (hasDom()) this.#show(type, html, permanent);
    return notification;
  }

  has(notification) {
    return this.#shownUntil.get(notification) > Date.now();
  }

  /** Foundry shows a notification as HTML, and escapes only the values given in `format`. */
  #show(type, html, permanent) {
    const list =
      document.getElementById("notifications") ??
      document.body.appendChild(Object.assign(document.createElement("ol"), { id: "notifications" }));
    const item = Object.assign(document.createElement("li"), { className: `notification ${type}` });
    item.innerHTML = `<p>${html}</p>`;
    list.append(item);
    if (!permanent) setTimeout(() => item.remove(), LIFETIME_MS);
  }

  info(message, options) {
    return this.notify(message, "info", options);
  }

  success(message, options) {
    return this.notify(message, "success", options);
  }

  warn(message, options) {
    return this.notify(message, "warning", options);
  }

  error(message, options) {
    return this.notify(message, "error", options);
  }
}
