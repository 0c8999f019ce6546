// The worker in which a bot runs. It checks its own walls, starts Python, and answers sandbox.mjs over a port.

import "../boot/patches/wasm-gc.mjs";

/** @import { PyodideAPI } from "pyodide" */
/** @import { ArchivedFile } from "../boot/zip.mjs" */

/**
 * @typedef {object} Contents
 * @property {ArrayBuffer} loader
 * @property {ArrayBuffer} emscripten
 * @property {ArrayBuffer} interpreter
 * @property {ArrayBuffer} standardLibrary
 * @property {{ python: string }} info
 * @property {ArchivedFile[]} files for site-packages
 */

const MAX_MEMORY = 200e6; // bytes. Python takes a refusal to grow as a MemoryError.
const SIGINT = 2;
let deadline = Infinity;

/** @param {() => unknown} attempt */
const succeeds = (attempt) =>
  new Promise((resolve) => resolve(attempt())).then(
    () => true,
    () => false,
  );

/** Names a wall that this browser has not built, if there is one. No check touches the network. */
async function findGap() {
  if (self.origin !== "null") return "it has an origin";
  if (await succeeds(() => fetch("data:,"))) return "its policy is ignored";
  if (await succeeds(() => indexedDB.open("probe"))) return "it can use storage";
  return "RTCPeerConnection" in self ? "it can use WebRTC" : "";
}

function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + Number(pages) * 65536 > MAX_MEMORY)
      throw new RangeError("The bot's memory is used up");
    return grow.call(this, pages);
  };
}

/** @param {Contents} contents */
async function startPython({ loader, emscripten, interpreter, standardLibrary, info, files }) {
  // WebKit refuses a blob's address to a worker with no origin. So scripts come as data, and files from a stand-in.
  /** @param {ArrayBuffer} script */
  const address = (script) => `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(script))}`;
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    [loader, emscripten].map((script) => import(address(script))),
  );
  const realFetch = fetch;
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(`${url}`.endsWith(".wasm") ? interpreter : standardLibrary, { headers });
  /** @type {PyodideAPI} */
  const python = await loadPyodide({
    indexURL: "https://nowhere.invalid/",
    packageBaseUrl: "https://nowhere.invalid/",
    lockFileContents: { info, packages: {} },
    createPyodideModule,
    jsglobals: {}, // This is no wall, but it keeps the worker's own memory out of easy reach.
  });
  self.fetch = realFetch;
  const folder = `/lib/python${info.python.split(".", 2).join(".")}/site-packages`;
  for (const { path, data } of files) {
    python.FS.mkdirTree(`${folder}/${path.slice(0, Math.max(path.lastIndexOf("/"), 0))}`);
    python.FS.writeFile(`${folder}/${path}`, data);
  }
  // Python reads this now and then. So an endless loop is interrupted at its line, with no shared memory.
  const clock = {
    get 0() {
      const isLate = performance.now() > deadline;
      if (isLate) deadline = Infinity;
      return isLate ? SIGINT : 0;
    },
    set 0(_) {},
  };
  python.setInterruptBuffer(/** @type {never} */ (clock));
  return python;
}

self.onmessage = async ({ data, ports: [port] }) => {
  self.onmessage = null;
  try {
    const gap = await findGap();
    if (gap) return port.postMessage(gap);
    limitMemory();
    const python = await startPython(data);
    const answer = python.runPython("from dodgeball._runner import Runner; Runner().answer");
    port.onmessage = ({ data: { request, seconds, importsNumpy } }) => {
      try {
        if (importsNumpy) python.runPython("import numpy");
        deadline = performance.now() + 1000 * seconds;
        port.postMessage(`${answer(request)}`);
      } catch {
        port.postMessage(""); // Python itself has crashed.
      }
      deadline = Infinity;
    };
    port.postMessage("");
  } catch (error) {
    port.postMessage(`${error}`.slice(0, 200));
  }
};
