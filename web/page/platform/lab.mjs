// Loads what Code a bot needs, which a first visit does not download: its scripts, and its Python packages.

import { send } from "../application.mjs";
import { Failure, SITE_ROOT } from "../boot/download.mjs";
import * as widgets from "../screens/widgets.mjs";
import { text } from "../text.mjs";

/** @import { FileSystem } from "../boot/libraries.mjs" */
/** @import { Lab } from "../lab/lab.mjs" */

/** @type {{ fileSystem?: FileSystem, lab?: Lab }} main.mjs gives the first, and the second is there once it has loaded. */
export const loaded = {};
let tries = 0;

export async function loadLab() {
  // A browser remembers that an import has failed, so another try needs another address.
  const module = await import(`${new URL("lab.mjs", SITE_ROOT)}#${tries}`).catch(() => {
    tries++;
    throw new Failure(text.scripts_missing);
  });
  return (loaded.lab ??= await module.openLab(loaded.fileSystem, widgets, send));
}
