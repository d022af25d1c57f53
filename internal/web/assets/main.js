// The page: its tabs, the token button, and files dropped anywhere on it.

import { find, part } from "./dom.js";
import { KarelTab } from "./karel/tab.js";
import { QuestTab } from "./quest/tab.js";
import { SymmetryTab } from "./symmetry/tab.js";
import { editToken } from "./token.js";

const tabs = {
  karel: new KarelTab(part(document, "#karel-panel")),
  symmetry: new SymmetryTab(part(document, "#symmetry-panel")),
  quest: new QuestTab(part(document, "#quest-panel")),
};

/** @typedef {keyof typeof tabs} Name */

const names = /** @type {Name[]} */ (Object.keys(tabs));

/** @param {Name} name */
const buttonOf = (name) => find(document, `#${name}-tab`, HTMLButtonElement);

const current = () => names.find((name) => location.hash === `#${name}`) ?? "karel";

/** @param {Name} shown */
function show(shown) {
  if (shown !== current()) history.replaceState(null, "", `#${shown}`);
  for (const name of names) {
    buttonOf(name).setAttribute("aria-selected", String(name === shown));
    buttonOf(name).tabIndex = name === shown ? 0 : -1;
    part(document, `#${name}-panel`).hidden = name !== shown;
  }
  // A tab costs the service nothing until it is first opened.
  if (!part(document, `#${shown}-panel`).dataset.state) tabs[shown].panel.solve();
}

for (const [position, name] of names.entries()) {
  buttonOf(name).addEventListener("click", () => show(name));
  buttonOf(name).addEventListener("keydown", (event) => {
    const next = { ArrowLeft: position - 1, ArrowRight: (position + 1) % names.length, Home: 0, End: -1 }[event.key];
    const target = next === undefined || event.altKey ? undefined : names.at(next);
    if (!target) return;
    event.preventDefault();
    show(target);
    buttonOf(target).focus();
  });
}
addEventListener("hashchange", () => show(current()));

part(document, "#token-button").addEventListener("click", async () => {
  if (await editToken("Only a service that was started with --token-file needs one.")) tabs[current()].panel.solve();
});

const veil = part(document, ".drop-veil");
for (const type of /** @type {const} */ (["dragenter", "dragover"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    veil.hidden = false;
  });
}
addEventListener("dragleave", ({ relatedTarget }) => (veil.hidden ||= !relatedTarget));
addEventListener("drop", (event) => {
  veil.hidden = true;
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  // A table is a plan on the quest tab and a list of points elsewhere.
  const name = current() === "quest" && !/\.(w|map)$/i.test(file.name) ? "quest" : "karel";
  show(name);
  tabs[name].upload.open(file);
});

show(current());
