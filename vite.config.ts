import { normalizePath } from "vite";
import { defineConfig } from "vitest/config";

/** Each loads by itself, when a GM opens it. */
const GM_WINDOWS = [
  /src\/lab\//,
  /src\/ui\/(first-run|party|rules-editor|lab|world-check|gm-window)\b/,
  /src\/hosts\/(dnd5e\/import|generic\/mapping-form|generic\/preview)\b/,
  /\/trial\.ts$/,
];

const isGmWindow = (file: string) => GM_WINDOWS.some((pattern) => pattern.test(normalizePath(file)));

export default defineConfig({
  publicDir: false,
  build: {
    outDir: "dist/module",
    target: "es2023",
    sourcemap: true,
    modulePreload: false,
    reportCompressedSize: false,
    lib: { entry: "src/main.ts", formats: ["es"] },
    rolldownOptions: {
      output: {
        entryFileNames: "unslotted.js",
        chunkFileNames: "chunks/[name]-[hash].js",
        // No chunk may import the entry. Hosting services serve it from another address, so it would run twice.
        codeSplitting: {
          groups: [
            { name: "start", tags: ["$initial"] },
            // All that a player may need later comes in one request.
            { name: "play", test: (file) => !isGmWindow(file) },
          ],
        },
        minify: true,
        comments: false,
      },
    },
  },
  test: {
    include: ["test/**/*.test.{js,ts}"],
    globalSetup: "tools/test-setup.js",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
