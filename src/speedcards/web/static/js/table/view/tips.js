/** What to tell a player in their first round of a game. */

/** @import { Game } from "../state/game.js" */
/** @import { Board, Step } from "../state/types.js" */

import { gettext } from "../../common/i18n.js";
import { rankName } from "./names.js";

const GUIDED_PLAYS = 3;
const TIPPED_PLAYS = 6;
const GUIDED_SHIFTS = 2;

/** @type {Partial<Record<Step, () => string>>} */
const BEFORE_STEP = {
  flip: () => gettext("Both stuck, so new cards flip."),
  open_slap: () => gettext("Now race to slap the thinner pile. You take its cards."),
  gather: () => gettext("The piles are shared out. Fewer cards is better."),
  lay_out: () => gettext("Deal after deal, until somebody has no cards at all."),
};

/**
 * @param {Game} game
 * @param {Board} board
 * @param {object} player
 * @param {{play: number, shift: number}} player.made How many of each move they have made.
 * @param {boolean} player.justMissed
 * @param {boolean} player.hasKeys
 */
export function tipFor(game, board, { made, justMissed, hasKeys }) {
  const theRule = gettext("Play a card one higher or one lower than either pile.");
  if (game.phase === "countdown") return theRule;
  if (game.step) return BEFORE_STEP[game.step]?.() ?? "";
  if (justMissed) return gettext("That one did not fit. One higher or one lower, any suit.");
  const keepGoing = game.hasShifts
    ? gettext("No turns! Empty your five piles first.")
    : gettext("No turns! First one out wins.");
  // Against a person, naming a move would be help that they do not get.
  if (game.table.settings.kind !== "bot") {
    return made.play >= TIPPED_PLAYS ? "" : made.play ? keepGoing : theRule;
  }

  const how = hasKeys ? gettext("Click it, or press its key.") : gettext("Tap it!");
  const play = firstPlay(board, game.nearSeat);
  if (!play) {
    const shift = made.shift < GUIDED_SHIFTS && shiftTip(board, game.nearSeat);
    if (shift) return [shift, how].join(" ");
    return made.play < TIPPED_PLAYS ? gettext("Nothing fits yet. Watch the piles change.") : "";
  }
  if (made.play >= TIPPED_PLAYS) return "";
  const ranks = { card: rankName(play.card), top: rankName(play.top) };
  if (["AK", "KA"].includes(play.card[0] + play.top[0])) {
    return gettext("Aces go both ways: your {card} goes on the {top}.", ranks);
  }
  if (made.play >= GUIDED_PLAYS) return keepGoing;
  return [gettext("Your {card} goes on the {top}.", ranks), how].join(" ");
}

/**
 * @param {Board} board
 * @param {number} seat
 */
function firstPlay({ hands, tops, playable }, seat) {
  for (const [slot, { piles }] of playable[seat].entries()) {
    const [card, top] = [hands[seat][slot], tops[piles[0]]];
    if (card && top) return { card, top };
  }
  return undefined;
}

/**
 * @param {Board} board
 * @param {number} seat
 */
function shiftTip({ hands, playable }, seat) {
  for (const [slot, { shift }] of playable[seat].entries()) {
    const code = hands[seat][slot];
    if (shift === undefined || !code) continue;
    const card = rankName(code);
    return hands[seat][shift]
      ? gettext("Your {card} can stack on its twin.", { card })
      : gettext("Your {card} can move to the space.", { card });
  }
  return "";
}
