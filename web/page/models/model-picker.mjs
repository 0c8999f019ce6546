// Choosing, previewing and storing imported models. styles/main.css shows the view that data-model-dialog names.
// A model's key is `model.TIME.NAME`, so that they can be listed without being read.

import { create, dataset, describeStorageError, element, notify, onClicks, setText } from "../dom.mjs";
import { droppedFiles, importModel, pickedFiles, stopWorker } from "./importer.mjs";
import * as store from "../storage/browser-storage.mjs";
import { settings, updateSettings } from "../storage/settings.mjs";

const PREFIX = "model.";
const FIRST_KEY = "dummy.model"; // from when only one could be kept
const nameOf = (key) => (key === FIRST_KEY ? "Your first model" : key.replace(/^model\.\d+\./, ""));
// Opening the storage takes a while, so it begins while Python loads. If it is blocked, the first write says so.
const storedKeys = Promise.all([FIRST_KEY, PREFIX].map(store.listKeys)).catch(() => []);

export const modelDialogIsOpen = () => dataset.modelDialog !== "closed";

/** Loads the models that are worn, and connects the controls that change them. */
export async function initModelPicker(game) {
  const library = game.model_library;
  let keys = (await storedKeys).flat();

  /** Resolves to why the model cannot be loaded, or to an empty string. */
  async function load(key) {
    if (library.is_loaded(key)) return "";
    const saved = await store.load(key).catch(() => {});
    return saved ? game.attempt("load_model", key, saved) : "it is no longer stored";
  }

  function setView(view) {
    dataset.modelDialog = view;
    document.body.classList.toggle("has-model", keys.length > 0);
  }

  const close = (view = "closed") => (library.show(""), setView(view));

  function drawPreview() {
    const { about: [name, ...lines], roles } = JSON.parse(game.shown_model_json());
    setText("model-name", name);
    setText("model-about", lines.join("\n"));
    for (const box of element("model-roles").elements) box.checked = roles.includes(box.name);
  }

  function drawList() {
    const choice = (value) => create("input", { type: "radio", name: "model", value, checked: value === library.shown });
    element("model-list").replaceChildren(...keys.map((key) => create("label", {}, choice(key), create("span", {}, nameOf(key)))));
    element("model-list").hidden = keys.length < 2;
  }

  /** Previews the first of these models that can be loaded. */
  async function preview(...wanted) {
    for (const key of wanted.filter((each) => keys.includes(each))) {
      const problem = await load(key);
      if (problem) notify(`${nameOf(key)} cannot be shown, because ${problem}`);
      else return showLoaded(key);
    }
    close();
  }

  function showLoaded(key) {
    const isListed = dataset.modelDialog === "preview" && element("model-list").childElementCount === keys.length;
    library.show(key);
    if (!isListed) drawList();
    drawPreview();
    setView("preview");
    if (!element("preview").contains(document.activeElement)) element("model-done").focus();
  }

  const save = (key, data) => store.save(key, data).catch((error) => {
    notify(`${describeStorageError(error)}, so this change lasts only until the page is closed`);
  });

  function storeChoice() {
    const { models, match } = JSON.parse(game.settings_json());
    updateSettings({ models, match });
  }

  const adjusting = (method) => () => {
    library[method]();
    drawPreview();
    save(library.shown, game.shown_model_packed());
  };

  /** The latest of the others becomes the dummy, if this one was. */
  async function remove() {
    const [removed, wasTheDummy] = [library.shown, library.shown === settings.models.dummy];
    keys = keys.filter((key) => key !== removed);
    await save(removed);
    library.remove_shown();
    await preview(...keys.toReversed());
    if (wasTheDummy && library.shown) library.toggle_role("dummy"), storeChoice(), drawPreview();
  }

  async function importFiles(pendingFiles) {
    if (dataset.modelDialog === "importing") return;
    const onProgress = (fraction, status) => {
      element("import-progress").value = fraction;
      setText("import-status", `${status}…`);
    };
    document.exitPointerLock?.();
    notify("");
    onProgress(0, "Starting the importer");
    close("importing");
    try {
      const { model, name } = await importModel(await pendingFiles, onProgress);
      const key = `${PREFIX}${Date.now()}.${name.slice(0, 80)}`;
      const problem = game.attempt("load_model", key, model, true);
      if (problem) throw new Error(problem);
      keys.push(key);
      storeChoice();
      await save(key, model);
      showLoaded(key);
    } catch (error) {
      notify(error.message);
      close();
    }
  }

  async function loadWorn({ models }) {
    for (const key of keys.filter((each) => Object.values(models).includes(each))) {
      const problem = await load(key);
      if (problem) notify(`${nameOf(key)} is not worn, because ${problem}`);
    }
  }

  const picker = element("model-files");
  onClicks({
    "model-pick": () => picker.click(),
    "model-adjust": () => preview(settings.models.dummy, ...keys),
    "model-turn": adjusting("turn"),
    "model-tip": adjusting("tip"),
    "model-build": adjusting("next_build"),
    "model-remove": remove,
    "model-done": () => (close(), element("play").focus()),
    "import-cancel": () => (stopWorker(), close()),
  });
  element("model-list").addEventListener("change", ({ target }) => preview(target.value));
  element("model-roles").addEventListener("change", ({ target }) => (library.toggle_role(target.name), storeChoice()));
  picker.addEventListener("change", () => {
    if (picker.files.length) importFiles(pickedFiles(picker.files));
    picker.value = ""; // so that the same file can be chosen again
  });
  addEventListener("drop", ({ dataTransfer }) => dataTransfer.files.length && importFiles(droppedFiles(dataTransfer)));

  const start = performance.now();
  await loadWorn(settings);
  performance.measure("load the model", { start });
  setView("closed");
}
