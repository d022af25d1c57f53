// The optional bearer token, and the dialog that asks for it.

import { find, part } from "./dom.js";

const dialog = find(document, "#token-dialog", HTMLDialogElement);
const field = find(dialog, "input", HTMLInputElement);
const storageKey = "gridwright-token";

let token = "";
try {
  token = sessionStorage.getItem(storageKey) ?? "";
} catch {
  // The browser blocks storage, so the token lasts until the page is left.
}

export const hasToken = () => token !== "";

/** @returns {Record<string, string>} */
export function authorization() {
  // A header is bytes, and the service's token file is UTF-8.
  return hasToken() ? { Authorization: `Bearer ${String.fromCharCode(...new TextEncoder().encode(token))}` } : {};
}

/** Asks after a 401, and reports whether there is a token to try. */
export async function askForToken() {
  const reason = hasToken() ? "The service refused that token. Check it and try again." : "This service needs its token before it solves anything.";
  return (await editToken(reason)) && hasToken();
}

/**
 * Opens the dialog, or joins it if it is open, and reports whether the user confirmed it.
 * @param {string} reason
 * @returns {Promise<boolean>}
 */
export function editToken(reason) {
  if (!dialog.open) {
    part(dialog, ".reason").textContent = reason;
    dialog.returnValue = "";
    field.value = token;
    dialog.showModal();
    field.select();
  }
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "use"), { once: true }));
}

dialog.addEventListener("close", () => {
  if (dialog.returnValue !== "use") return;
  token = field.value.trim();
  try {
    sessionStorage.setItem(storageKey, token);
  } catch {
    // Storage is blocked, as above.
  }
});
