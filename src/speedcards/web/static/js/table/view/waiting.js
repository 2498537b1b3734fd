/** The sheet before the first deal. js/friends fills it at a friend's table. */

/** @import { Game } from "../state/game.js" */

import { one, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";

/**
 * @param {Game} game
 * @param {HTMLElement} sheet
 */
export function fillWaiting(game, sheet) {
  const { seats, settings } = game.table;
  if (settings.kind === "friend") return;
  let [title, text] = [
    gettext("Ready to deal"),
    gettext("The round starts when both players are ready."),
  ];
  if (!seats.length) {
    title = gettext("You are watching");
  } else if (game.apart) {
    [title, text] = [gettext("Opponent found"), gettext("They are on their way to the table…")];
  }
  setText(one("[data-title]", sheet), title);
  setText(one("[data-text]", sheet), text);
  one("[data-text]", sheet).classList.add("busy");
}
