export default {
  // Relative addresses let the page live in any folder of any static host.
  base: "./",
  // three.js is one large chunk, which only 3D levels load.
  build: { chunkSizeWarningLimit: 800 },
  worker: { format: "es" },
  server: { fs: { allow: ["../.."] } },
};
