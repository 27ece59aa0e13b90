// Figma loads one script for the document and one page for the panel.
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const folder = process.argv[2] ?? "dist";
const options = { bundle: true, target: "es2017" };
buildSync({ ...options, entryPoints: ["src/main.ts"], outfile: `${folder}/main.js` });
const [script] = buildSync({ ...options, entryPoints: ["ui/panel.ts"], write: false }).outputFiles;
writeFileSync(`${folder}/panel.html`, `${readFileSync("ui/panel.html", "utf8")}<script>\n${script.text}</script>\n`);
