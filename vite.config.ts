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
        codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] },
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
