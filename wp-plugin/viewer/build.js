// Bundles the viewer into dist/, or into the folder given as the first argument.
import { build } from "esbuild";
import { po } from "gettext-parser";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const plugin = resolve(import.meta.dirname, "..");
const outdir = resolve(process.argv[2] ?? join(plugin, "dist"));
const read = (path) => readFileSync(join(plugin, path), "utf8");

// The licences of what is bundled ask to travel with it.
const licences = ["viewer/LICENSE", "node_modules/preact/LICENSE"].map(
  (path) => `${path}\n\n${read(path)}`,
);

const options = {
  absWorkingDir: plugin,
  bundle: true,
  minify: true,
  target: ["es2022", "chrome111", "firefox115", "safari16.4"],
  logLevel: "warning",
};
const style = await build({ ...options, entryPoints: ["viewer/styles/index.css"], write: false });

await build({
  ...options,
  entryPoints: { viewer: "viewer/main.tsx" },
  outdir,
  format: "iife",
  define: { STYLE: JSON.stringify(style.outputFiles[0].text) },
  footer: { js: `/*!\n${licences.join("\n")}*/` },
});

// index.html has no WordPress to translate it, so it carries one of these.
for (const file of readdirSync(join(plugin, "languages"))) {
  const language = /^viewer-([a-z]+)\w*\.po$/.exec(file)?.[1];
  if (!language) continue;
  const entries = Object.values(po.parse(read(`languages/${file}`)).translations[""]);
  const catalogue = Object.fromEntries(entries.map(({ msgid, msgstr }) => [msgid, msgstr]));
  writeFileSync(join(outdir, `viewer-${language}.json`), JSON.stringify(catalogue));
}
