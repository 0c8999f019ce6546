// From the game's first frame on, holds back the page's animation frames until `runFrames` lets them through, so that
// two pages can take turns. The page's clock skips the time that it was held, so it has no ticks to catch up on.
(() => {
  const nextFrame = requestAnimationFrame.bind(window);
  const waiting = [];
  let pageTime = 0;

  window.requestAnimationFrame = (callback) => {
    if (window.dodgeball) return waiting.push(callback);
    return nextFrame((now) => (window.dodgeball ? waiting.push(callback) : callback((pageTime = now))));
  };

  /** Resolves to each frame's cost on the main thread, and the time that the frames spanned, in milliseconds. */
  window.runFrames = async (milliseconds) => {
    const first = await new Promise(nextFrame);
    const skipped = first - pageTime,
      costs = [];
    return new Promise((resolve) =>
      nextFrame(function frame(now) {
        pageTime = now - skipped;
        const start = performance.now();
        for (const callback of waiting.splice(0)) callback(pageTime);
        costs.push({ now, ms: performance.now() - start });
        if (now - first < milliseconds || costs.length < 2) return nextFrame(frame);
        // The first frame follows a pause, so it is not typical.
        resolve({ costs: costs.slice(1).map(({ ms }) => ms), span: now - costs[0].now });
      }),
    );
  };

  /** Resolves to the milliseconds that `work` took in each of some animation frames. */
  async function timeFrames(count, work) {
    const costs = [];
    while (costs.length < count) {
      await new Promise(nextFrame);
      const start = performance.now();
      work();
      costs.push(performance.now() - start);
    }
    return costs;
  }

  /** Each frame advances the page's clock by one tick, so that every page plays the same frames. */
  window.stepFrames = (count) =>
    timeFrames(count, () => {
      pageTime += 1000 / 60;
      for (const callback of waiting.splice(0)) callback(pageTime);
    });

  let loopLength = 0,
    sum = 0;
  function loop(length) {
    for (let i = 0; i < length; i++) sum = (sum * 31 + i) & 0xffff;
  }

  window.loopFrames = async (count, milliseconds) => {
    if (!loopLength) {
      const TRIAL = 1e6,
        trials = await timeFrames(31, () => loop(TRIAL));
      loopLength = Math.round((TRIAL * milliseconds) / trials.sort((a, b) => a - b)[15]);
    }
    return timeFrames(count, () => loop(loopLength));
  };
})();
