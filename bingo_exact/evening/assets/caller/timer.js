const INTERVALS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30, 45, 60, 90, 120, 180, 300, 600]; // seconds
const USUAL_INTERVAL = 8;

const shorterThan = (seconds) => INTERVALS.findLast((each) => each < seconds) ?? seconds;
const longerThan = (seconds) => INTERVALS.find((each) => each > seconds) ?? seconds;

/** Calls at an interval, and keeps the screen awake while it does. */
class Timer {
  constructor({ onTick, onChange }) {
    Object.assign(this, { seconds: USUAL_INTERVAL, onTick, onChange, handle: null, lock: null, tickedAt: -Infinity });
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
    }, 1000 * this.seconds);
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
