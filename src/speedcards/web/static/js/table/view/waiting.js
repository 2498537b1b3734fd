/** The sheet before the first deal: inviting, joining, and the rules that a guest agrees to. */

/** @import { Game } from "../state/game.js" */

import { offerAction, one, setText } from "../../common/dom.js";
import { gettext, ngettext } from "../../common/i18n.js";
import { otherSeat, SEATS } from "../state/cards.js";
import { isYou, nameOf } from "./names.js";

/**
 * A title for the browser's tab, if the filled sheet is waiting for this player to press Ready.
 * @param {HTMLElement} sheet
 */
export function tabTitle(sheet) {
  if (one("[data-action=ready]", sheet).hidden) return undefined;
  return gettext("{title} · Speed", { title: one("[data-title]", sheet).textContent });
}

/**
 * @param {Game} game
 * @param {HTMLElement} sheet
 * @param {HTMLElement} table
 */
export function fillWaiting(game, sheet, table) {
  const { players, seats, can_join, settings } = game.table;
  const inviting = settings.kind === "friend" && game.holds(0) && !players[1]?.present;
  const canReady = seats.length === 1 && !inviting && !players[seats[0]]?.ready;
  const [title, text] = wordsFor(game, inviting, canReady);
  setText(one("[data-title]", sheet), title);
  setText(one("[data-text]", sheet), text);
  one("[data-text]", sheet).classList.toggle("busy", !can_join && !canReady);

  const chips = rulesInWords(game, table.dataset.title ?? "").map((rule) =>
    Object.assign(document.createElement("li"), { textContent: rule }),
  );
  one("[data-rules]", sheet).replaceChildren(...chips);
  const invite = sheet.querySelector("[data-invite]");
  if (invite instanceof HTMLElement) invite.hidden = !inviting;
  one("[data-join]", sheet).hidden = !can_join && !canReady;
  one("[data-join] button", sheet).hidden = !can_join;
  offerAction("ready", canReady, sheet);
}

/**
 * @param {Game} game
 * @param {boolean} inviting
 * @param {boolean} canReady
 * @returns {[string, string]}
 */
function wordsFor(game, inviting, canReady) {
  const { players, seats, can_join, settings } = game.table;
  const other = otherSeat(game.nearSeat);
  const name = nameOf(game, other);
  if (inviting) {
    const text = players[1]
      ? gettext("{name} stepped away. The link still works.", { name })
      : gettext("Waiting for them to join");
    return [gettext("Invite a friend"), text];
  }
  if (can_join) {
    return [
      gettext("{name} challenges you", { name: nameOf(game, 0) }),
      gettext("Play a card one up or one down. No turns: the first one out wins."),
    ];
  }
  if (!seats.length) {
    const text = players[1]
      ? gettext("Both seats are taken. The round starts when both players are ready.")
      : gettext("The round starts when both players are ready.");
    return [gettext("You are watching"), text];
  }
  if (settings.kind === "quick") {
    return [gettext("Opponent found"), gettext("They are on their way to the table…")];
  }
  if (canReady) {
    return [gettext("{name} is here", { name }), gettext("The round starts when you are ready.")];
  }
  if (players[other]?.left) {
    return [gettext("{name} has left", { name }), gettext("Wait, or start your own game.")];
  }
  const text = players[other]?.present
    ? gettext("{name} has yet to press Ready.", { name })
    : gettext("{name} is away from the table.", { name });
  return [gettext("You are in"), text];
}

/**
 * @param {Game} game
 * @param {string} title The name of the game that is played here.
 */
function rulesInWords(game, title) {
  const { rules, best_of, miss_lock, highlights, stall_play } = game.table.settings;
  /** @param {number} seat */
  const who = (seat) => ({
    name: isYou(game, seat) || (game.table.can_join && seat) ? gettext("You") : nameOf(game, seat),
  });
  const house = [
    rules.jokers && gettext("Jokers are wild"),
    rules.stacking === false && gettext("No stacking"),
    rules.doubles && gettext("The same rank fits too"),
    rules.reshuffle && gettext("Flips never run out"),
    rules.handicap &&
      ngettext(
        "{name}: a head start of {count} card",
        "{name}: a head start of {count} cards",
        Math.abs(rules.handicap),
        who(rules.handicap > 0 ? 0 : 1),
      ),
  ].filter(Boolean);
  return [
    ...(house.length ? [title, ...house] : [gettext("Classic {game}", { game: title })]),
    best_of > 1 ? gettext("Best of {rounds}", { rounds: best_of }) : gettext("One round"),
    ...SEATS.map((seat) => !miss_lock[seat] && gettext("{name}: no miss lock", who(seat))),
    ...SEATS.map((seat) => highlights[seat] && gettext("{name}: highlights on", who(seat))),
    !stall_play && gettext("No forced plays"),
  ].filter((rule) => typeof rule === "string");
}
