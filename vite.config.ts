import { defineConfig } from "vitest/config";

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
        codeSplitting: { groups: [{ name: "play", tags: ["$initial"] }] },
        minify: true,
        comments: false,
      },
    },
  },
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      // The core keeps no state between tests, so its files can share one process.
      { extends: true, test: { name: "unit", include: ["src/**/*.test.js"], isolate: false } },
      {
        extends: true,
        test: {
          name: "integration",
          include: ["test/integration/**/*.test.js", "test/table/self/*.test.js"],
          globalSetup: "tools/test-setup.js",
        },
      },
      {
        extends: true,
        test: { name: "browser", include: ["test/browser/**/*.test.js"], globalSetup: "tools/test-setup.js" },
      },
    ],
  },
});
