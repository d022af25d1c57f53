// Reading form controls, and showing a problem's errors beside them.

import { Refusal } from "./api.js";
import { find, html, parts } from "./dom.js";

/** @type {(root: ParentNode, name: string) => HTMLInputElement} */
export const input = (root, name) => find(root, `input[name="${name}"]`, HTMLInputElement);

/** @type {(root: ParentNode, name: string) => HTMLSelectElement} */
export const select = (root, name) => find(root, `select[name="${name}"]`, HTMLSelectElement);

/** @type {(root: ParentNode, name: string) => string} */
export const chosen = (root, name) => find(root, `input[name="${name}"]:checked`, HTMLInputElement).value;

/** @type {(field: {name: string}, detail: string) => Refusal} */
export const refusalAt = (field, detail) => new Refusal({ detail, errors: [{ parameter: field.name, detail }] });

/**
 * Returns a field's text, or undefined if it is blank.
 * @param {{value: string}} field
 */
export const textIn = (field) => field.value.trim() || undefined;

/**
 * Returns a number whose range is the service's to judge, or undefined if the field is blank.
 * @param {HTMLInputElement} field
 */
export function numberIn(field) {
  if (field.validity.badInput) throw refusalAt(field, "this is not a number");
  return field.value === "" ? undefined : field.valueAsNumber;
}

/**
 * Returns a number that only the page uses, and that the field's min and max bound.
 * @param {HTMLInputElement} field
 */
export function boundedIn(field) {
  if (!field.validity.valid) throw refusalAt(field, `write a whole number from ${field.min} to ${field.max}`);
  return field.valueAsNumber;
}

/**
 * Returns the top-level field or the parameter that a fault names. A line belongs to the file.
 * @param {Api.Fault} fault
 */
export const fieldOf = (fault) => (fault.line ? "file" : (fault.parameter ?? fault.pointer?.split("/")[1]));

let faultsShown = 0;

/**
 * Shows a message in the visible element whose data-field lists a name, and reports whether there is one.
 * @param {HTMLElement} root
 * @param {string | undefined} name
 * @param {(Node | string)[]} message
 */
export function showFault(root, name, message) {
  const holder = parts(root, "[data-field]").findLast(
    (element) => element.dataset.field?.split(" ").includes(name ?? "") && !isHiddenWithin(root, element),
  );
  if (!holder) return false;
  const id = `fault-${++faultsShown}`;
  holder.append(html("p", { class: "fault", id, role: "alert" }, ...message));
  holder.closest("details")?.setAttribute("open", "");
  const control = holder.querySelector("input, select, textarea");
  if (control && !control.hasAttribute("aria-invalid")) {
    control.setAttribute("aria-invalid", "true");
    control.setAttribute("aria-describedby", id);
  }
  return true;
}

/**
 * The root itself may be hidden, as a tab in the background is.
 * @type {(root: HTMLElement, element: HTMLElement) => boolean}
 */
const isHiddenWithin = (root, element) => (element.closest("[hidden]") ?? root) !== root;

/** @param {HTMLElement} root */
export function clearFaults(root) {
  for (const fault of parts(root, ".fault")) fault.remove();
  for (const control of parts(root, "[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}
