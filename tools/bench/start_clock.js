// Times a page's start, from before its own scripts run. Every time is in seconds since the navigation began.
(() => {
  const now = () => performance.now() / 1000;
  const nextFrame = () => new Promise(requestAnimationFrame);
  const element = (id) => document.getElementById(id);
  const tasks = [];
  let game;

  const startTimes = (window.startTimes = {});
  if (location.protocol === "http:") localStorage["dodgeball.progress"] = '{"format": 1, "taught": true}'; // no lesson
  addEventListener("DOMContentLoaded", () => (startTimes.menu = now())); // every button now has its handler
  Object.defineProperty(window, "dodgeball", {
    // which the page sets at the end of its first frame
    get: () => game,
    set(value) {
      game = value;
      startTimes.frame = now();
    },
  });
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask", buffered: true });

  /** The longest main-thread task that began between two times. Browsers report none under 50 ms, so that gives 0. */
  window.longestTask = (from, to) => {
    const between = tasks.filter(({ startTime }) => startTime / 1000 >= from && startTime / 1000 < to);
    return Math.max(0, ...between.map(({ duration }) => duration / 1000));
  };

  /** Presses a button of the menu, and resolves to the time until a match has drawn its first frame. */
  window.timeToMatch = async (button) => {
    const pressedAt = now();
    element(button).click();
    while (now() < pressedAt + 30) {
      await nextFrame(); // The page asked first, so it has drawn this frame.
      const drawnAt = now();
      if (game.state().match) return drawnAt - pressedAt;
    }
    throw new Error(`#${button} started no match`);
  };

  /** A menu's buttons are in the page only once it shows. */
  async function press(selector) {
    while (!document.querySelector(selector)) await nextFrame();
    document.querySelector(selector).click();
    await nextFrame();
  }

  /** Goes back to the menu, and makes choices in the match set-up form. */
  window.leaveAndSetUp = async (choices) => {
    await new Promise((resolve) => setTimeout(resolve, 300)); // for the pointer lock that the match has asked for
    document.exitPointerLock();
    await press("#leave");
    if (element("go-more")) await press("#go-more");
    if (!element("setup-form")?.checkVisibility()) await press("#go-setup"); // Leave may have gone back to it.
    for (const [name, value] of Object.entries(choices)) {
      await press(`#setup-form [name=${name}][value=${value}]`);
    }
  };
})();
