// Breaks up long work on the main thread.

/**
 * Lets the page paint and take input. A timer would do, but nested timers wait 4 ms and a hidden tab's a second.
 * @returns {Promise<void>}
 */
export const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => (port1.close(), resolve());
    port2.postMessage(null);
  });
