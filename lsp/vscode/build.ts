// Bundles the extension and its webview into dist/, with the licences of what they hold.

import { buildSync, type BuildOptions } from "esbuild";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

const bundles: BuildOptions[] = [
  { entryPoints: { extension: "src/extension.ts" }, platform: "node", external: ["vscode"] },
  { entryPoints: { preview: "webview/main.tsx" }, platform: "browser" },
  { entryPoints: { preview: "webview/styles/page.css" } },
];

/** Returns the files that went in. */
function bundle(options: BuildOptions): string[] {
  const { metafile } = buildSync({
    ...options,
    bundle: true,
    minify: true,
    target: "es2022",
    outdir: "dist",
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

function notice(packageFolder: string): string {
  const licence = readdirSync(packageFolder).find((name) => /^licen[cs]e/i.test(name));
  if (licence === undefined) throw new Error(`${packageFolder} has no licence file`);
  const name = packageFolder.replace(/^.*node_modules\//, "");
  return `== ${name}\n\n${readFileSync(path.join(packageFolder, licence), "utf8")}`;
}

rmSync("dist", { recursive: true, force: true });
const packageFolders = bundles
  .flatMap(bundle)
  .flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []);
writeFileSync("dist/notices.txt", [...new Set(packageFolders)].sort().map(notice).join("\n\n"));
