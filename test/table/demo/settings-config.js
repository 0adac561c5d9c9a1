import { ApplicationV2 } from "../client/apps/application.js";
import { HandlebarsApplicationMixin } from "../client/apps/handlebars-application.js";

const packageTitle = (id) => (game.modules.get(id) ?? game.system).title;

/** The registered settings and menus that this user may change, by package. */
export class SettingsConfig extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = {
    id: "settings-config",
    tag: "form",
    position: { width: 640 },
    window: { title: "Game Settings", icon: "fa-solid fa-gears", contentClasses: ["standard-form"] },
    form: { handler: SettingsConfig.#save, closeOnSubmit: true },
    actions: {
      openSubmenu: (event, { dataset }) => new (game.settings.menus.get(dataset.key).type)().render({ force: true }),
    },
  };

  static PARTS = {
    main: { template: "demo/templates/settings.hbs", scrollable: [""] },
    footer: { template: "templates/generic/form-footer.hbs" },
  };

  static async #save(event, form, formData) {
    for (const [id, value] of Object.entries(formData.object)) {
      const { namespace, key } = game.settings.settings.get(id);
      if (value !== game.settings.get(namespace, key)) await game.settings.set(namespace, key, value);
    }
  }

  async _prepareContext() {
    const { isGM } = game.user;
    const menus = [...game.settings.menus.values()].filter(({ restricted }) => isGM || !restricted);
    const settings = [...game.settings.settings.values()]
      .filter(({ config, scope }) => config && (isGM || scope !== "world"))
      .map((setting) => {
        return { ...setting, value: game.settings.get(setting.namespace, setting.key), kind: setting.type?.name };
      });
    const packages = [...new Set([...menus, ...settings].map(({ namespace }) => namespace))].map((id) => {
      const own = ({ namespace }) => namespace === id;
      return { title: packageTitle(id), menus: menus.filter(own), settings: settings.filter(own) };
    });
    return { packages, buttons: [{ type: "submit", icon: "fa-solid fa-floppy-disk", label: "SETTINGS.Save" }] };
  }
}
