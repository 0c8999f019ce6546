// The keyboard and the mouse, gathered between frames. What each key means is the game's business.

const PASSES_TO_BROWSER = /^(F\d+|Tab|Escape|Enter)$/;
const LOCK_JUMP = 150; // counts. The first motion after a lock can be the whole way from the old pointer.

export class Input {
  #held = new Set();
  #pressed = [];
  #look = [0, 0];
  #justLocked = false;

  /** `listening()` says whether keys belong to the game just now. */
  constructor(canvas, listening) {
    const locked = () => document.pointerLockElement === canvas;
    const press = (code) => {
      this.#held.add(code);
      this.#pressed.push(code);
    };
    addEventListener("keydown", (event) => {
      // macOS sends no keyup for a key that is let go while Command is down.
      if (event.metaKey) this.#held.clear();
      if (!listening() || event.ctrlKey || event.metaKey || event.altKey || PASSES_TO_BROWSER.test(event.code)) return;
      event.preventDefault();
      if (!event.repeat) press(event.code);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("mousedown", (event) => locked() && press(`Mouse${event.button}`));
    addEventListener("mouseup", (event) => this.#held.delete(`Mouse${event.button}`));
    addEventListener("contextmenu", (event) => locked() && event.preventDefault());
    addEventListener("blur", () => this.clear());
    addEventListener("mousemove", ({ movementX, movementY }) => {
      if (locked() && !(this.#justLocked && Math.hypot(movementX, movementY) > LOCK_JUMP)) {
        this.#look = [this.#look[0] + movementX, this.#look[1] + movementY];
      }
    });
    document.addEventListener("pointerlockchange", () => {
      this.#justLocked = true;
      setTimeout(() => (this.#justLocked = false), 60);
    });
  }

  clear() {
    this.#held.clear();
    this.take();
  }

  take() {
    const taken = { held: [...this.#held], pressed: this.#pressed, look: this.#look };
    this.#pressed = [];
    this.#look = [0, 0];
    return taken;
  }
}
