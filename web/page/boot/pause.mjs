// Waits for a time.

/** @type {(milliseconds: number) => Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Call it on ending a worker. It waits about as long as Chromium takes to free that worker's memory. */
export const untilWorkerIsFreed = () => pause(800);
