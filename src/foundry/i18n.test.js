import { afterEach, expect, it, vi } from "vitest";
import { list } from "./i18n";

afterEach(() => vi.unstubAllGlobals());

it.each([
  ["en", "commas", "a, b, c"],
  ["de", "commas", "a, b, c"],
  ["ja", "commas", "a、b、c"],
  ["de", "and", "a, b und c"],
  ["en", "or", "a, b, or c"],
])("writes a list in %s with %s", (lang, joiner, written) => {
  vi.stubGlobal("game", { i18n: { lang, getListFormatter: (options) => new Intl.ListFormat(lang, options) } });
  expect(list(["a", "b", "c"], joiner)).toBe(written);
});
