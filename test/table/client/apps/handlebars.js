import { isPlain } from "../../common/objects.js";
import { tracked } from "../stand-in.js";
import { escapeHTML, getRoute } from "../utils.js";

/** A file that the server serves. The path is relative to the route prefix. */
export function fetchText(path) {
  return tracked(async () => {
    const response = await fetch(getRoute(path));
    if (!response.ok) throw new Error(`The file ${path} does not exist`);
    return response.text();
  });
}

/** Compiles a template once, and makes it a partial under its path or `id`. */
export async function getTemplate(path, id = path) {
  if (!(id in Handlebars.partials))
    Handlebars.registerPartial(id, Handlebars.compile(await fetchText(path), { preventIndent: true }));
  return Handlebars.partials[id];
}

export function loadTemplates(paths) {
  const entries = Array.isArray(paths) ? paths.map((path) => [path, path]) : Object.entries(paths);
  return Promise.all(entries.map(([id, path]) => getTemplate(path, id)));
}

export async function renderTemplate(path, data = {}) {
  const template = await getTemplate(path);
  return template(data, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
}

const attributes = (values) =>
  Object.entries(values)
    .filter(([, value]) => value !== undefined && value !== null && value !== false)
    .map(([name, value]) => (value === true ? ` ${name}` : ` ${name}="${escapeHTML(value)}"`))
    .join("");

function selectOptions(choices, { hash }) {
  const { selected, blank, localize, sort, inverted, valueAttr, labelAttr = "label" } = hash;
  const chosen = (selected instanceof Set ? [...selected] : [selected ?? []].flat()).map(String);
  const options = Object.entries(choices ?? {}).map(([key, entry]) => {
    if (inverted) return { value: entry, label: key };
    if (!isPlain(entry)) return { value: key, label: entry };
    const value = valueAttr ? entry[valueAttr] : Array.isArray(choices) ? (entry.value ?? key) : key;
    return { ...entry, value, label: entry[labelAttr] };
  });
  if (localize) for (const option of options) option.label = game.i18n.localize(option.label);
  if (sort) options.sort((a, b) => a.label.localeCompare(b.label));
  if (typeof blank === "string") options.unshift({ value: "", label: localize ? game.i18n.localize(blank) : blank });

  const draw = ({ value, label, disabled, selected }) => {
    const state = { value: String(value), selected: Boolean(selected) || chosen.includes(String(value)), disabled };
    return `<option${attributes(state)}>${escapeHTML(label)}</option>`;
  };
  const inGroup = (group) =>
    options
      .filter((option) => option.group === group)
      .map(draw)
      .join("");
  const groups = [...new Set(options.map(({ group }) => group))];
  const html = groups.map((label) =>
    label ? `<optgroup${attributes({ label })}>${inGroup(label)}</optgroup>` : inGroup(label),
  );
  return new Handlebars.SafeString(html.join(""));
}

function radioBoxes(name, choices, { hash: { checked, localize } }) {
  const boxes = Object.entries(choices).map(([value, label]) => {
    const input = `<input${attributes({ type: "radio", name, value, checked: value === String(checked) })}>`;
    return `<label class="checkbox">${input} ${escapeHTML(localize ? game.i18n.localize(label) : label)}</label>`;
  });
  return new Handlebars.SafeString(boxes.join(""));
}

function numberFormat(value, { hash: { decimals = 0, sign = false } }) {
  const text = Number(value).toFixed(decimals);
  return sign && value >= 0 ? `+${text}` : text;
}

const asHtml = (elements) =>
  new Handlebars.SafeString((elements.tagName ? [elements] : [...elements]).map((each) => each.outerHTML).join(""));

function formGroup(field, { hash }) {
  const { classes, label, hint, rootId, stacked, units, hidden, widget, ...input } = hash;
  const group = { label, hint, rootId, stacked, units, hidden, widget, localize: input.localize };
  return asHtml(field.toFormGroup({ ...group, classes: classes?.split(" ") }, input));
}

/** Only helpers that both v13 and v14 have. */
export function registerCoreHelpers() {
  Handlebars.registerHelper({
    formGroup,
    formField: formGroup,
    formInput: (field, { hash }) => asHtml(field.toInput(hash)),
    selectOptions,
    radioBoxes,
    numberFormat,
    numberInput: (value, { hash }) =>
      new Handlebars.SafeString(`<input${attributes({ type: "number", value, ...hash })}>`),
    localize: (key, { hash }) =>
      Object.keys(hash).length ? game.i18n.format(String(key), hash) : game.i18n.localize(String(key ?? "")),
    checked: (value) => (value ? "checked" : ""),
    disabled: (value) => (value ? "disabled" : ""),
    concat: (...values) => new Handlebars.SafeString(values.slice(0, -1).join("")),
    ifThen: (test, yes, no) => (test ? yes : no),
    object: ({ hash }) => hash,
    eq: (a, b) => a === b,
    ne: (a, b) => a !== b,
    lt: (a, b) => a < b,
    gt: (a, b) => a > b,
    lte: (a, b) => a <= b,
    gte: (a, b) => a >= b,
    not: (value) => !value,
    and: (...values) => values.slice(0, -1).every(Boolean),
    or: (...values) => values.slice(0, -1).some(Boolean),
  });
}
