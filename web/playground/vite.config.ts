import { defineConfig } from "vite";

// The site, and then beside it the server of `keel view`. That is where build/bin/keel looks for them.
export default defineConfig(({ isSsrBuild }) => ({
  base: "./",
  assetsInclude: ["**/*.glb"],
  logLevel: "warn",
  server: { fs: { allow: ["..", "../../examples/scenes"] } },
  build: {
    outDir: "../../build/share/keel/playground",
    emptyOutDir: !isSsrBuild,
    target: "es2022",
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: isSsrBuild ? { output: { entryFileNames: "view.mjs" } } : {},
  },
}));
