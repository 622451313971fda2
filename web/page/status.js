import { $ } from "./dom.js";

/** Milliseconds of work after which progress is shown. */
const PATIENCE = 400;

/** The line above the answer: progress with Cancel, or a failure with Try again. */
export class Status {
  constructor({ onCancel }) {
    this.pending = 0;
    $("cancel").onclick = onCancel;
  }

  /** Shows progress for as long as some work takes. */
  async during(work) {
    if (this.pending++ === 0) {
      const since = performance.now();
      this.ticker = setInterval(() => {
        $("progress").hidden = false;
        $("spent").textContent = `${Math.round((performance.now() - since) / 1000)} s`;
      }, PATIENCE);
    }
    try {
      return await work;
    } finally {
      if (--this.pending === 0) {
        clearInterval(this.ticker);
        $("progress").hidden = true;
      }
    }
  }

  report({ label, share }) {
    if ($("doing").textContent !== `${label}…`) $("doing").textContent = `${label}…`;
    if (share === null) $("bar").removeAttribute("value");
    else $("bar").value = share;
  }

  fail({ message }, retry) {
    const hadFocus = document.activeElement === $("cancel");
    $("failure").hidden = false;
    $("reason").textContent = message;
    $("retry").hidden = !retry;
    $("retry").onclick = () => {
      this.clear();
      $("results").focus();
      retry();
    };
    if (hadFocus) $("retry").focus();
  }

  clear() {
    $("failure").hidden = true;
  }
}
