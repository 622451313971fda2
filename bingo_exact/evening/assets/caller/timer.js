/** Calls at an interval, and keeps the screen awake while it does. */
class Timer {
  constructor({ seconds, onTick, onChange }) {
    Object.assign(this, { seconds, onTick, onChange, handle: null, lock: null, tickedAt: -Infinity });
    // A browser takes the lock back whenever the page is hidden.
    document.addEventListener("visibilitychange", () => this.running && !document.hidden && this.stayAwake());
  }

  get running() {
    return this.handle !== null;
  }

  /** Wait a whole interval from now. */
  run() {
    if (!this.running) this.stayAwake();
    clearTimeout(this.handle);
    this.handle = setTimeout(() => {
      this.tickedAt = performance.now();
      this.onTick();
    }, 1000 * this.seconds());
    this.onChange();
  }

  pause() {
    clearTimeout(this.handle);
    this.handle = null;
    this.letSleep();
    this.onChange();
  }

  stayAwake() {
    this.letSleep();
    this.lock = navigator.wakeLock?.request("screen").catch(() => null);
  }

  letSleep() {
    this.lock?.then((held) => held?.release());
    this.lock = null;
  }
}
