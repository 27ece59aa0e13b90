// Figma loads one script for the document and one page for the panel.
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const options = { bundle: true, target: "es2017" };
buildSync({ ...options, entryPoints: ["src/main.ts"], outfile: "dist/main.js" });
const [script] = buildSync({ ...options, entryPoints: ["ui/panel.ts"], write: false }).outputFiles;
writeFileSync("dist/panel.html", `${readFileSync("ui/panel.html", "utf8")}<script>\n${script.text}</script>\n`);
