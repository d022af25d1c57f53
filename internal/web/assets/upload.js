// A user's file. It goes to the service as bytes; the page decodes it only to guess its format and to quote a line.

import { find, html, part, parts } from "./dom.js";
import { clearFaults, input, showFault, textIn } from "./fields.js";

/** @import { Upload } from "./api.js" */

const longestQuote = 80;

/** The card of a tab that takes a file. It shows the tab's data-source="file" or data-source="form" elements. */
export class UploadCard {
  /** @type {Upload | undefined} */
  file;
  #root;
  #changed;
  #picker = html("input", { type: "file", hidden: "" });
  #choose = html("button", { name: "choose" }, "Choose a file");
  #name = html("p", { class: "file-name", "data-source": "file", hidden: "" });

  /**
   * @param {HTMLElement} root the tab
   * @param {() => void} changed is called when a file comes or goes
   */
  constructor(root, changed) {
    this.#root = root;
    this.#changed = changed;
    const close = html("button", { name: "close", "data-source": "file", hidden: "" }, "Close the file");
    part(root, ".upload h3").after(html("div", { "data-field": "file" }, this.#name));
    part(root, ".upload").append(html("div", { class: "buttons" }, this.#choose, close, this.#picker));
    this.#choose.addEventListener("click", () => this.#picker.click());
    this.#picker.addEventListener("change", async () => {
      const picked = this.#picker.files?.[0];
      if (picked) await this.open(picked);
      this.#picker.value = ""; // or choosing the same file again, once it is mended, would go unnoticed
    });
    close.addEventListener("click", () => {
      this.close();
      this.#choose.focus();
    });
  }

  /** @param {File} file */
  async open(file) {
    const bytes = await file.arrayBuffer().catch(() => undefined);
    if (!bytes) {
      clearFaults(this.#root);
      showFault(this.#root, "file", [`${file.name} cannot be read; choose a file, not a folder`]);
      return;
    }
    // Another file's settings, its encoding above all, would silently garble this one.
    if (file.name !== this.file?.name) find(this.#root, ".upload form", HTMLFormElement).reset();
    this.#use({ name: file.name, bytes });
    part(this.#root, ".upload").scrollIntoView({ block: "nearest" });
  }

  close() {
    if (this.file) this.#use(undefined);
  }

  /** @param {Upload | undefined} file */
  #use(file) {
    this.file = file;
    this.#name.textContent = file?.name ?? "";
    this.#root.classList.toggle("has-file", file !== undefined);
    for (const element of parts(this.#root, "[data-source]")) element.hidden = element.dataset.source !== (file ? "file" : "form");
    clearFaults(this.#root);
    this.#changed();
  }

  charset() {
    return textIn(input(this.#root, "charset"));
  }

  /** Decodes the file as the service does: a byte order mark comes before the named encoding. */
  text() {
    const bytes = new Uint8Array(this.file?.bytes ?? new ArrayBuffer(0));
    const marked = { "255,254": "utf-16le", "254,255": "utf-16be", "239,187": "utf-8" }[bytes.subarray(0, 2).join()];
    try {
      return new TextDecoder(marked ?? this.charset()).decode(bytes);
    } catch {
      return new TextDecoder().decode(bytes); // the service reports the unknown encoding
    }
  }

  /**
   * Words a fault, quoting the line that it names.
   * @param {Api.Fault} fault
   */
  explain({ line, detail }) {
    if (!line) return [detail];
    const text = this.text().split(/\r\n?|\n/, line)[line - 1] ?? "";
    const shortened = text.length > longestQuote ? `${text.slice(0, longestQuote)}…` : text;
    return [html("span", { class: "place" }, `Line ${line}: `, html("code", {}, shortened), " "), detail];
  }
}
