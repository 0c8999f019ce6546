// Starts Pyodide with the game's libraries, and unpacks the game into it.

import { download, Failure } from "./download.mjs";

const RUNTIME = new URL("runtime/", import.meta.url);
const DOWNLOAD_SHARE = 0.8; // of the progress bar

/** `report(fraction, words)` follows the progress. */
export async function startPython(archive, report) {
  const { info, sizes } = JSON.parse(await (await download("runtime/manifest.json")).text());
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  let received = 0;
  const count = (bytes) => {
    received += bytes;
    report((DOWNLOAD_SHARE * received) / total, `Downloading: ${megabytes(received)} of ${megabytes(total)} MB`);
  };
  const names = Object.keys(sizes);
  const [game, ...parts] = await Promise.all([
    download(archive),
    ...names.map((name) => download(`runtime/${name}`, count, sizes[name])),
  ]);
  const files = new Map(names.map((name, i) => [new URL(name, RUNTIME).href, parts[i]]));

  report(DOWNLOAD_SHARE, "Starting Python…");
  const module = async (name) => {
    const url = URL.createObjectURL(new Blob([files.get(RUNTIME + name)], { type: "text/javascript" }));
    return import(url).finally(() => URL.revokeObjectURL(url));
  };
  // Pyodide fetches by itself and reports no progress, so it is handed what has been downloaded.
  const realFetch = globalThis.fetch;
  globalThis.fetch = async (url, options) =>
    files.has(`${url}`)
      ? new Response(files.get(`${url}`), { headers: { "Content-Type": "application/wasm" } })
      : realFetch(url, options);
  try {
    // Pyodide would wait for ever on an interpreter that does not compile.
    if (!WebAssembly.validate(await files.get(`${RUNTIME}pyodide.asm.wasm`).arrayBuffer())) {
      throw new Failure("This browser's WebAssembly is too old. Try a current Chrome, Edge, Firefox or Safari.");
    }
    const python = await (await module("pyodide.mjs")).loadPyodide({
      indexURL: RUNTIME.href,
      lockFileContents: { info, packages: {} },
      createPyodideModule: (await module("pyodide.asm.mjs")).default,
    });
    report(0.88, "Loading the libraries…");
    const errors = [];
    await python.loadPackage([...files.keys()].filter((url) => url.endsWith(".whl")), {
      messageCallback() {},
      errorCallback: (error) => errors.push(error),
    });
    if (errors.length) throw new Error(errors.join("\n"));
    python.unpackArchive(await game.arrayBuffer(), "zip", { extractDir: "/app" });
    python.runPython("import sys; sys.path.insert(0, '/app/assets')"); // pygbag packs the project under assets/
    return python;
  } finally {
    globalThis.fetch = realFetch;
  }
}
