// What the three tabs share: one solve at a time, its state, its errors and its curl command.

import { Refusal } from "./api.js";
import { CurlCard } from "./curl.js";
import { html, part } from "./dom.js";
import { clearFaults, fieldOf, showFault } from "./fields.js";

/** @import { Call } from "./api.js" */

/** @typedef {{tone: "good" | "fair" | "bad", text: string}} Verdict */

/**
 * @typedef {object} Tab
 * @property {() => Call[]} calls reads the controls, and may throw a Refusal
 * @property {(calls: Call[], signal: AbortSignal) => Promise<Verdict>} solve sends the calls and shows their answers
 * @property {(fault: Api.Fault) => (Node | string)[]} [explain] words a fault, and points at the part of its field that has it
 */

/** How long typing or painting must pause before a solve starts, in milliseconds. */
const pause = 200;

/** Runs a tab. Its root's data-state is solving, solved or refused. */
export class Panel {
  #root;
  #tab;
  #curl = new CurlCard();
  #status = html("p", { class: "status", role: "status" });
  #again = html("button", { name: "again", class: "link" }, "Solve again");
  #latest = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {Tab} tab
   */
  constructor(root, tab) {
    this.#root = root;
    this.#tab = tab;
    part(root, ".columns").append(this.#curl.element);
    part(root, ".outcome").append(this.#status, this.#again);
    this.#again.addEventListener("click", () => this.solve());
    root.addEventListener("submit", (event) => event.preventDefault());
  }

  /** Solves once the user pauses. */
  solveSoon() {
    this.solve(pause);
  }

  /** Cancels whatever is under way, and solves what the controls now say. */
  solve(delay = 0) {
    this.#latest.abort();
    const { signal } = (this.#latest = new AbortController());
    this.#show("solving", "Solving…");
    setTimeout(() => signal.aborted || this.#run(signal), delay);
  }

  /** @param {AbortSignal} signal */
  async #run(signal) {
    try {
      const calls = this.#tab.calls();
      this.#curl.show(calls);
      const verdict = await this.#tab.solve(calls, signal);
      signal.throwIfAborted();
      this.#curl.show(calls); // a token may have been entered meanwhile
      clearFaults(this.#root);
      this.#show("solved", verdict.text, verdict.tone);
    } catch (error) {
      if (!signal.aborted) this.refuse(error);
    }
  }

  /**
   * Runs a button's own request, such as a download. A newer solve cancels it.
   * @param {HTMLButtonElement} button
   * @param {(call: Call, signal: AbortSignal) => Promise<void>} act gets the tab's first call
   */
  async aside(button, act) {
    if (button.ariaBusy) return;
    const { signal } = this.#latest;
    button.ariaBusy = "true";
    try {
      await act(this.#tab.calls()[0], signal);
    } catch (error) {
      if (!signal.aborted) this.refuse(error);
    } finally {
      button.ariaBusy = null;
    }
  }

  /**
   * Shows each of a refusal's errors beside its field, and those without a field in the status.
   * @param {unknown} error
   */
  refuse(error) {
    if (!(error instanceof Refusal)) {
      this.#show("refused", `The page failed: ${error}`, "bad");
      throw error;
    }
    clearFaults(this.#root);
    const { detail, errors = [] } = error.problem;
    const placed = errors.filter((fault) => showFault(this.#root, fieldOf(fault), this.#tab.explain?.(fault) ?? [fault.detail]));
    const allPlaced = placed.length > 0 && placed.length === errors.length;
    this.#show("refused", allPlaced ? "See the marked field" : detail, "bad");
  }

  /**
   * @param {"solving" | "solved" | "refused"} state
   * @param {string} text
   * @param {Verdict["tone"]} [tone]
   */
  #show(state, text, tone) {
    this.#root.dataset.state = state;
    this.#status.dataset.tone = tone ?? "";
    this.#status.textContent = text;
  }
}
