// `node smoke_test.mjs BOOT_FOLDER ORDER` installs a site's packs as the page does, and runs smoke_scene.py on them.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { brotliDecompressSync, inflateSync } from "node:zlib";

const INTERPRETER = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"];
const boot = process.argv[2];
const { packs, info, scene, image, work } = JSON.parse(process.argv[3]);

const importFile = (...path) => import(pathToFileURL(join(...path)).href);
const decompress = "brotli_decoder.wasm" in packs ? brotliDecompressSync : inflateSync;
const unpack = (name) => decompress(readFileSync(packs[name]));

async function main() {
  const { installLibraries, PROJECT } = await importFile(boot, "libraries.mjs");
  const { unzip } = await importFile(boot, "zip.mjs");
  for (const name of INTERPRETER) writeFileSync(join(work, name), unpack(name));
  const { loadPyodide } = await importFile(work, "pyodide.mjs");
  const python = await loadPyodide({ indexURL: work, lockFileContents: { info, packages: {} } });
  const parts = { get: (name) => unzip(Uint8Array.from(unpack(name)).buffer) };
  await installLibraries(python.FS, parts, Object.keys(packs), info.python);
  python.FS.writeFile("/image.png", readFileSync(image));
  python.runPython(`import sys; sys.path.insert(0, "${PROJECT}")`);
  python.runPython(readFileSync(scene, "utf-8"), { filename: "smoke_scene.py" });
}

try {
  await main();
} catch (error) {
  console.error(error.message ?? error); // Node's own report would quote a line of Pyodide that is a megabyte long.
  process.exit(1);
}
