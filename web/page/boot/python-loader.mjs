// Starts Python with the game and its libraries installed, on the page or in a worker.

import { startInterpreter } from "./interpreter.mjs";
import { nextTask } from "./next-task.mjs";
import { RuntimeParts } from "./runtime-parts.mjs";
import manifest from "../manifest.mjs";

const PROJECT = "/app/assets"; // pygbag packs the project under assets/
const GAME = "dodgeball.apk";
// The shares of the progress, by how long each stage takes on a modest connection. The first two overlap.
const [DOWNLOADING, STARTING, LOADING] = [0.7, 0.15, 0.15];

/**
 * `archive` is the URL of the game as `pygbag .` has just packed it, or empty for the game that the site was built with.
 * `onProgress(fraction, status)` is called as loading goes on. `without` lists libraries that are not needed.
 * `keepParts(parts)` is for the page, which later stores the RuntimeParts and a snapshot, for itself and its workers.
 */
export async function startPython(archive, { onProgress = () => {}, keepParts, without = [] }) {
  let downloadedShare = 0, stagesShare = 0, downloadStatus;
  const report = () => {
    const stage = stagesShare ? "Loading the libraries…" : "Starting Python…";
    onProgress(DOWNLOADING * downloadedShare + stagesShare, downloadedShare < 1 ? downloadStatus : stage);
  };
  const finishStage = (name, share) => {
    stagesShare += share;
    report();
    performance.mark(name);
  };

  const unwanted = archive ? [...without, GAME] : without;
  const wanted = Object.entries(manifest.parts).filter(([name]) => !unwanted.some((each) => name.startsWith(each)));
  // Nothing is stored before the service worker is there. Only the page can tell that.
  const mayBeStored = !keepParts || Boolean(navigator.serviceWorker?.controller);
  const parts = new RuntimeParts({ parts: Object.fromEntries(wanted), archive, mayBeStored }, (received, total) => {
    downloadedShare = total ? received / total : 1;
    downloadStatus = `Downloading: ${(received / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB`;
    report();
  });

  const python = await startInterpreter(parts, Boolean(keepParts));
  finishStage("python started", STARTING);
  for (const name of [...wanted.map(([each]) => each), archive].filter(folderOf)) {
    await install(python._module, folderOf(name), await parts.get(name));
  }
  python.runPython(`import sys; sys.path.insert(0, "${PROJECT}"); sys.dont_write_bytecode = True`);
  finishStage("libraries loaded", LOADING);
  if (keepParts) keepParts(parts);
  else parts.close();
  return python;
}

/** Returns where an archive's files go, or nothing for any other part. */
function folderOf(name) {
  if (name.endsWith(".whl")) return `/lib/python${manifest.info.python.split(".", 2).join(".")}/site-packages`;
  if (name.startsWith("game_")) return PROJECT;
  return name.includes(".apk") ? "/app" : undefined;
}

async function install(runtime, folder, files) {
  await nextTask();
  const { FS, loadWebAssemblyModule, preloadedWasm } = runtime;
  const folders = new Set(files.map(({ path }) => path.slice(0, path.lastIndexOf("/") + 1)));
  for (const each of folders) FS.mkdirTree(`${folder}/${each}`);
  for (const { path, data, module } of files) {
    const file = `${folder}/${path}`;
    // An import finds a library that is linked already, and its file can then be empty. Otherwise the import would copy
    // and compile that file, in one long task. If linking fails here, the import says why.
    if (module) {
      await nextTask();
      preloadedWasm[file] = await loadWebAssemblyModule(module, { loadAsync: true, nodelete: true }, file, {}).catch(() => {});
    }
    FS.writeFile(file, preloadedWasm[file] ? "" : data, { canOwn: true });
  }
}
