// The page's entry point: shows the first menu, loads the game behind it, and joins the two.

/* global showUnsupported */

import { connect, show } from "./application.mjs";
import { Failure } from "./boot/download.mjs";
import { nextTask } from "./boot/next-task.mjs";
import { keepOffline } from "./boot/offline-cache.mjs";
import { forgetSnapshots } from "./boot/patches/snapshot-cache.mjs";
import { startPagePython } from "./boot/python-loader.mjs";
import { showError } from "./failure.mjs";
import { runFrames } from "./frame-loop.mjs";
import "./input/gamepad.mjs";
import { environment } from "./platform/environment.mjs";
import "./platform/history.mjs";
import { loaded } from "./platform/lab.mjs";
import { guessLanguage } from "./platform/language.mjs";
import * as platform from "./platform/platform.mjs";
import { showProgress } from "./screens/loading.mjs";
import "./screens/screen.mjs";
import { text } from "./text.mjs";

/** @import { Game } from "./frame-loop.mjs" */

const RUNTIME_SHARE = 0.7; // of the progress bar

async function start() {
  const lacking = ["WebAssembly", "DecompressionStream"].find((feature) => !(feature in window));
  if (lacking) return showUnsupported(lacking);
  const screens = await guessLanguage();
  show(screens.find((each) => each.has_server === Boolean(environment.server_url))?.screen);
  const { python, parts, finishLoading } = await startPagePython(platform.archive, (fraction, status) =>
    showProgress(RUNTIME_SHARE * fraction, status),
  );
  loaded.fileSystem = python.FS;

  /** @param {Game} game */
  function run(game) {
    connect((action) => game.dispatch(action));
    runFrames(game, () => {
      performance.mark("first frame");
      keepOffline(parts);
    });
  }

  // The site has no asyncio, which takes long to import. This loop resumes `main` each time that it awaits, which
  // game/platform/browser/start.py does after each step.
  const program = `sys.argv[1:] = [${JSON.stringify(location.search)}]; import main; main.main().__await__()`;
  for (const step of python.runPython(program)) {
    const [name, fraction] = JSON.parse(step);
    performance.mark(name);
    showProgress(RUNTIME_SHARE + (1 - RUNTIME_SHARE) * fraction, text.loading_game);
    if (name === "loaded") {
      finishLoading?.();
      python.registerJsModule("page", { ...platform, run });
    }
    await nextTask();
  }
}

start().catch(async (error) => {
  // A snapshot may be the cause, so start once more without them.
  if (!(error instanceof Failure) && (await forgetSnapshots())) location.reload();
  else showError(error);
});
