// Shows an error that the game cannot go on from.

/* global showFailure */

import { Failure, messageOf } from "./boot/download.mjs";
import { forgetSnapshots } from "./boot/patches/snapshot-cache.mjs";
import { fill, text } from "./text.mjs";

/** @param {unknown} error */
export function showError(error) {
  forgetSnapshots(); // If they are the cause, a reload then mends the fault.
  document.getElementById("reload")?.replaceChildren(text.reload);
  const detail = messageOf(error).trim();
  if (error instanceof Failure) showFailure(detail);
  else showFailure(fill(text.stopped, { cause: detail.split("\n").at(-1) }), detail);
}
