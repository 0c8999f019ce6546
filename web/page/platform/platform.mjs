// The module `page`, as Python sees it. game/platform/browser/platform.py makes the application's Platform of it.

import { callGame, send } from "../application.mjs";
import { environment } from "./environment.mjs";
import "./wake-lock.mjs";

export { captureInput, releaseInput } from "../input/capture.mjs";
export { install, reload, toggleFullScreen, vibrate } from "./app.mjs";
export { addSound, addTrack, isAudioRunning, playSound } from "./audio.mjs";
export { newFile, pickFiles, readFile, takeFiles } from "./files.mjs";
export { loadLab } from "./lab.mjs";
export { loadLanguage } from "./language.mjs";
export { cancelImport, importModel } from "./model-import.mjs";
export { encodePicture, pictureUrl, rasteriseText } from "./pictures.mjs";
export { connectToServer, listRooms, loadPeers } from "./rooms.mjs";
export { copyText, share } from "./sharing.mjs";
export * as storage from "./storage.mjs";
export { startFilming, stopFilming } from "./video.mjs";

/** The URL of the game as `pygbag .` has just packed it. It is empty in a site that was built. */
export const archive = document.body.dataset.archive ?? "";
export const environmentJson = JSON.stringify(environment);
export const toObject = Object.fromEntries;
export const url = () => location.href;

/**
 * Python has no event loop here, so it waits for an async function with a callback.
 * @param {(value: unknown, errorName: string, message: string) => void} callback
 * @param {(...parameters: unknown[]) => Promise<unknown>} work
 * @param {unknown[]} parameters
 */
export function settle(callback, work, ...parameters) {
  new Promise((resolve) => resolve(work(...parameters))).then(
    (value) => callGame(() => void callback(value, "", "")),
    (error) => callGame(() => void callback(undefined, error?.name ?? "Error", `${error?.message ?? error}`)),
  );
}

addEventListener("pagehide", () => send({ type: "Hidden" }));
document.addEventListener("visibilitychange", () => send({ type: document.hidden ? "Hidden" : "StorageChanged" }));
