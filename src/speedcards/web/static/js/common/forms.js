/** @import { Fields } from "./prefs.js" */

import { all, one, setText } from "./dom.js";
import { prefs } from "./prefs.js";

/**
 * @param {HTMLFormElement} form
 * @returns {Fields}
 */
export function readForm(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/**
 * @param {HTMLFormElement} form
 * @param {Fields} fields
 */
export function fillForm(form, fields) {
  for (const input of form.querySelectorAll("input")) {
    const value = fields[input.name];
    if (input.type === "checkbox") input.checked = value === input.value;
    else if (input.type === "radio") input.checked ||= value === input.value;
    else if (value !== undefined) input.value = value;
  }
}

/**
 * Shows the house rules that the chosen game has.
 * @param {HTMLFormElement} form
 */
export function showHouseRules(form) {
  const { game, head_start_cards: cards } = readForm(form);
  for (const part of all("[data-only-in]", form)) part.hidden = part.dataset.onlyIn !== game;
  setText(one("[data-head-start-cards]", form), cards);
}

/**
 * Goes to a new table against the computer, with the last settings.
 * @param {Fields} [changes]
 */
export function playBot(changes = {}) {
  const form = Object.assign(document.createElement("form"), { method: "post", action: "/tables" });
  for (const [name, value] of Object.entries({ ...prefs.game, ...changes, kind: "bot" })) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  document.body.append(form);
  form.requestSubmit();
}
