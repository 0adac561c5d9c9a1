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
      // Chunks import what they share from the entry, so that start-up is a single request.
      preserveEntrySignatures: "allow-extension",
      output: { entryFileNames: "unslotted.js", chunkFileNames: "chunks/[name].js", minify: true, comments: false },
    },
  },
  test: {
    include: ["test/**/*.test.{js,ts}"],
    globalSetup: "tools/test-setup.js",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
