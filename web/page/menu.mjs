// Which of loading, menu, invited, playing, paused and failed the page is in. style.css shows each.

import { wardrobeIsOpen } from "./wardrobe.mjs";

const element = (id) => document.getElementById(id);

export const state = () => document.body.dataset.state;

function enter(next) {
  if (state() !== "failed") document.body.dataset.state = next;
}

export function showProgress(fraction, words) {
  element("progress").value = fraction;
  element("status").textContent = words;
}

/** Call once there is a picture. `onPause` runs whenever play stops. */
export function offerPlay(canvas, skipMenu, onPause) {
  const button = element("play");
  const refused = () => {
    element("hint").textContent = "The browser did not hand over the mouse. Wait a second, and click again.";
  };

  async function lock() {
    if (state() === "playing" || state() === "failed" || wardrobeIsOpen()) return;
    window.focus();
    if (!canvas.requestPointerLock) return showUnsupported("pointer lock, which playing with a mouse needs");
    try {
      await canvas.requestPointerLock({ unadjustedMovement: true });
    } catch {
      await Promise.resolve(canvas.requestPointerLock()).catch(refused); // Linux has no unadjusted movement
    }
  }

  function pause() {
    if (state() !== "playing") return;
    enter("paused");
    document.exitPointerLock();
    button.textContent = "Resume";
    button.focus();
    onPause();
  }

  button.addEventListener("click", lock);
  canvas.addEventListener("click", lock);
  document.addEventListener("pointerlockerror", refused);
  document.addEventListener("pointerlockchange", () => {
    if (document.pointerLockElement !== canvas) return pause();
    enter("playing");
    element("hint").textContent = "";
    button.blur();
  });
  addEventListener("keydown", (event) => event.code === "Escape" && pause());
  addEventListener("blur", pause);
  document.addEventListener("visibilitychange", () => document.hidden && pause());

  enter(skipMenu ? "invited" : "menu");
  if (skipMenu) button.textContent = "Click to play";
  else button.focus();
}
