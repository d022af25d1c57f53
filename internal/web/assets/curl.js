// The curl commands that do what the page does, for a POSIX shell.

import { address } from "./api.js";
import { html } from "./dom.js";
import { hasToken } from "./token.js";

/** @import { Call } from "./api.js" */

/** Linux refuses an argument above 128 KiB, and a character takes up to three bytes. */
const longestArgument = 32_000;

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * Writes JSON with a line for each top-level member.
 * @param {object} json
 */
function spelled(json) {
  const members = Object.entries(json).filter(([, value]) => value !== undefined);
  return `{\n${members.map(([name, value]) => `  "${name}": ${JSON.stringify(value)}`).join(",\n")}\n}`;
}

/** @param {Call} call */
function command(call) {
  // The token itself stays out of the command, which people paste into chats and scripts.
  const head = `curl ${quoted(address(call))}${hasToken() ? ' \\\n  -H "Authorization: Bearer $GRIDWRIGHT_TOKEN"' : ""}`;
  if ("file" in call) return `${head} \\\n  --data-binary ${quoted(`@./${call.file.name}`)}`;
  const body = spelled(call.json);
  return body.length <= longestArgument ? `${head} -d ${quoted(body)}` : `${head} --data-binary @- <<'JSON'\n${body}\nJSON`;
}

/** A card with the commands and a button that copies them. */
export class CurlCard {
  #text = html("pre", { tabindex: 0, role: "region", "aria-label": "curl command" });
  #copy = html("button", { name: "copy", "aria-live": "polite" }, "Copy");
  element = html("div", { class: "card curl" },
    html("div", { class: "toolbar" }, html("h3", {}, "The same from a shell"), this.#copy), this.#text);

  constructor() {
    this.#copy.addEventListener("click", async () => {
      this.#copy.textContent = (await this.#toClipboard()) ? "Copied" : "Selected: copy it by hand";
    });
  }

  /** @param {Call[]} calls */
  show(calls) {
    const text = calls.map(command).join("\n\n");
    if (text === this.#text.textContent) return;
    this.#text.textContent = text;
    this.#copy.textContent = "Copy";
  }

  async #toClipboard() {
    try {
      await navigator.clipboard.writeText(this.#text.textContent ?? "");
      return true;
    } catch {
      // A page that came over plain HTTP from another machine has no clipboard API.
      getSelection()?.selectAllChildren(this.#text);
      return document.execCommand("copy");
    }
  }
}
