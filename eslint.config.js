import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const OUTER = ["ui", "systems", "features", "foundry", "api", "main"];
const FOUNDRY_GLOBALS = ["game", "foundry", "Hooks", "CONFIG", "CONST", "ui", "canvas", "Roll", "ChatMessage"];
const CLIENT_GLOBALS = [
  ...["Actor", "Item", "ActiveEffect", "Combat", "Combatant", "Scene", "TokenDocument", "Macro", "User"],
  ...["Handlebars", "fromUuid", "fromUuidSync", "getDocumentClass", "$", "_del", "_replace"],
  ...["standIn", "libWrapper", "dnd5e"],
];
const BROWSER_GLOBALS = ["document", "window", "globalThis"];

const forbidImports = (folders, allowTypeImports = false) => ({
  "no-restricted-imports": [
    "error",
    {
      patterns: [
        { regex: `^(\\.\\./)+(${folders.join("|")})(/|$)`, allowTypeImports, message: "Imports point inward." },
      ],
    },
  ],
});

const innerLayer = (folder, forbidden) => ({
  files: [`src/${folder}/**/*.ts`],
  rules: { ...forbidImports(forbidden), "no-restricted-globals": ["error", ...FOUNDRY_GLOBALS, ...BROWSER_GLOBALS] },
});

const forbidSyntax = (message, ...selectors) => selectors.map((selector) => ({ selector, message }));

const SYSTEM_NAME = String.raw`/dnd5e|\b(ars|ose)(\b|[A-Z])|\b(Ars|Ose)[A-Z]|\b(ARS|OSE)\b/`;
const SYSTEM_NAMES = forbidSyntax(
  "Only a system's own folder may name it.",
  `Identifier[name=${SYSTEM_NAME}]`,
  `Literal[value=${SYSTEM_NAME}]`,
  `TemplateElement[value.raw=${SYSTEM_NAME}]`,
);
const SYSTEM_DATA = forbidSyntax(
  "Only an adapter may read a system's data.",
  "MemberExpression[property.name='system'][object.name=/actor|item|token|spell/i]",
  "MemberExpression[property.name='system'][object.property.name=/actor|item|parent/i]",
);

export default typescript.config(
  { ignores: ["dist", "coverage"] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    // Code that runs inside a client of the stand-in table sees Foundry's globals.
    files: ["test/**/*.js", "tools/**/*.js", "packs/**/*.js"],
    languageOptions: {
      globals: Object.fromEntries([...FOUNDRY_GLOBALS, ...CLIENT_GLOBALS].map((name) => [name, "readonly"])),
    },
  },
  { files: ["*.ts"], extends: [typescript.configs.recommended] },
  {
    files: ["src/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-namespace": ["error", { allowDeclarations: true }],
      "@typescript-eslint/unbound-method": ["error", { ignoreStatic: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
      // The League types give a stored document a mapped type, which this rule takes for a forged instance.
      "@typescript-eslint/no-unsafe-class-instance-assignment": "off",
    },
  },
  innerLayer("core", [...OUTER, "service", "ledger"]),
  innerLayer("core/ledger", [...OUTER, "service"]),
  innerLayer("core/service", OUTER),
  innerLayer("features/lab/model", OUTER),
  { files: ["src/foundry/**"], rules: forbidImports(["ui", "features", "systems"], true) },
  { files: ["src/ui/**"], rules: forbidImports(["systems"], true) },
  {
    files: ["src/**/*.ts"],
    ignores: ["src/systems/**", "src/features/importer/**"],
    rules: { "no-restricted-syntax": ["error", ...SYSTEM_NAMES, ...SYSTEM_DATA] },
  },
  {
    files: ["src/systems/old-school/*.ts", "src/systems/old-school/generic/*.ts"],
    rules: { "no-restricted-syntax": ["error", ...SYSTEM_NAMES] },
  },
);
