// Keeps one entry in the browser's history for each screen that the player can go back from, so that the browser's Back
// goes back one screen, and from the main menu leaves the site. The top entry has the address that the game gives.

import { mode, onScreen, screen, send } from "../application.mjs";

const VISIT = Math.random(); // tells this page's entries from those of before a reload
let depth = 0; // of the current entry
let isMoving = false; // whether `history.go` has yet to arrive
let shownAddress = "";

function follow() {
  const wanted = screen();
  if (!wanted || wanted.mode === "loading" || isMoving) return;
  const url = location.pathname + wanted.address;
  if (wanted.depth < depth) {
    isMoving = true;
    history.go(wanted.depth - depth);
    return;
  }
  if (wanted.depth > depth && depth === 0) history.replaceState({ visit: VISIT, depth }, "", location.pathname);
  while (depth < wanted.depth) history.pushState({ visit: VISIT, depth: ++depth }, "", url);
  if (url !== shownAddress) history.replaceState({ visit: VISIT, depth }, "", (shownAddress = url));
}

addEventListener("popstate", ({ state }) => {
  const [before, wasMoving] = [depth, isMoving];
  [isMoving, shownAddress] = [false, ""];
  if (mode() === "loading") return; // The game reads the address when it starts.
  if (!state) {
    // The player has put a link in the address bar, which makes an entry.
    depth++;
    send({ type: "OpenAddress", url: location.href });
  } else if (state.visit !== VISIT) {
    return history.back();
  } else {
    depth = state.depth;
    if (depth < before && !wasMoving) send({ type: "Back" });
  }
  follow();
});
history.replaceState({ visit: VISIT, depth }, "");
onScreen(follow);
