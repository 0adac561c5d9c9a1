/** `foundry.applications.fields`: the elements of a standard form. */
/* global scratchDocument */
import { hasDom, isV14 } from "../stand-in.js";

const translate = (text, localize) => (localize ? game.i18n.localize(text) : text);

function element(tag, attributes = {}, ...children) {
  const made = (hasDom() ? document : scratchDocument()).createElement(tag);
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined && value !== null && value !== false) made.setAttribute(name, value === true ? "" : value);
  made.append(...children);
  return made;
}

export function setInputAttributes(input, config) {
  const { id, placeholder, classes, dataset = {}, aria = {} } = config;
  for (const name of ["required", "disabled", "readonly", "autofocus"])
    input.toggleAttribute(name, config[name] === true);
  if (id) input.setAttribute("id", id);
  if (placeholder) input.setAttribute("placeholder", placeholder);
  if (classes) input.className = classes;
  Object.assign(input.dataset, dataset);
  for (const [name, value] of Object.entries(aria)) input.setAttribute(`aria-${name}`, value);
}

/** Values are set as attributes, so that they survive `outerHTML`. */
function input(tag, attributes, config, ...children) {
  const made = element(tag, { ...attributes, name: config.name }, ...children);
  setInputAttributes(made, config);
  return made;
}

export const createCheckboxInput = (config) =>
  input("input", { type: "checkbox", checked: Boolean(config.value) }, config);

export const createTextInput = (config) => input("input", { type: "text", value: config.value ?? "" }, config);

export const createTextareaInput = (config) => input("textarea", { rows: config.rows }, config, config.value ?? "");

export function createNumberInput(config) {
  const number = (value) => (typeof value === "number" ? value : undefined);
  const { min, max, step, value } = config;
  const attributes = { min: number(min), max: number(max), step: number(step) ?? "any" };
  return input("input", { type: "number", value: Number.isNumeric(value) ? value : "", ...attributes }, config);
}

export function prepareSelectOptionGroups(config) {
  const { value, blank, groups, localize, sort, valueAttr = "value", labelAttr = "label" } = config;
  const chosen = (typeof value === "object" ? [...(value ?? [])] : value === undefined ? [] : [value]).map(String);
  const options = config.options.map((option) => {
    const own = String(option[valueAttr]);
    const label = translate(option[labelAttr] ?? own, localize);
    return { ...option, value: own, label, selected: Boolean(option.selected) || chosen.includes(own) };
  });
  if (sort) options.sort((a, b) => a.label.localeCompare(b.label, game.i18n.lang));
  if (typeof blank === "string" && !options.some((option) => option.value === ""))
    options.unshift({ value: "", label: translate(blank, localize), selected: chosen.includes("") });
  const grouped = Map.groupBy(options, ({ group }) => group ?? "");
  const order = new Set([...(groups ?? [""]), ...grouped.keys()]);
  return [...order]
    .filter((group) => grouped.has(group))
    .map((group) => ({ group: group && translate(group, localize), options: grouped.get(group) }));
}

function optionElements(config) {
  const draw = ({ value, label, selected, disabled, dataset }) => {
    const option = element("option", { value, selected, disabled }, label);
    Object.assign(option.dataset, dataset);
    return option;
  };
  return prepareSelectOptionGroups(config).flatMap(({ group, options }) =>
    group ? element("optgroup", { label: group }, ...options.map(draw)) : options.map(draw),
  );
}

export const createSelectInput = (config) => input("select", {}, config, ...optionElements(config));

export function createMultiSelectInput(config) {
  const tag = config.type === "checkboxes" ? "multi-checkbox" : "multi-select";
  return input(tag, {}, config, ...optionElements(config));
}

/** The label is text. The hint is taken as HTML, so that a caller who passes a user's text there is caught. */
export function createFormGroup(config) {
  const { label, hint, units, rootId, classes, stacked, localize, hidden } = config;
  const inputs = config.input.tagName ? [config.input] : [...config.input];
  const fields = element("div", { class: "form-fields" }, ...inputs);
  const named = [...fields.querySelectorAll("[name]")];
  if (rootId) for (const each of named) each.id = `${rootId}-${each.getAttribute("name")}`;

  const caption = element("label", { for: named[0]?.id || undefined }, translate(label, localize));
  if (units) caption.append(" ", element("span", { class: "units" }, `(${game.i18n.localize(units)})`));
  const className = ["form-group", stacked && "stacked", ...(classes ?? [])].filter(Boolean).join(" ");
  const group = element("div", { class: className, hidden: isV14() && hidden }, caption, fields);
  if (hint) group.append(Object.assign(element("p", { class: "hint" }), { innerHTML: translate(hint, localize) }));
  return group;
}
