/** Draws a knock-out's bracket. */

/** @import { Party } from "./party.js" */

import { gettext } from "../common/i18n.js";
import { drawing, element, nameTag } from "./elements.js";
import { roundName } from "./words.js";

const NOBODY = 0;
// A round with more places than this is dropped from view once it is over.
const MOST_PLACES_KEPT = 8;
// A round with more places than this is shown by itself, as a list.
const MOST_PLACES_IN_TREE = 16;

/**
 * @param {Party} party
 * @param {(number | null)[][]} rounds
 * @returns {HTMLElement[]} A column for each round.
 */
export function bracket(party, rounds) {
  const first = rounds.findIndex(
    (places, number) => places.length <= MOST_PLACES_KEPT || rounds[number + 1].includes(null),
  );
  const asList = rounds[first].length > MOST_PLACES_IN_TREE;
  return rounds.slice(first, asList ? first + 1 : -1).map((places, column) => {
    const matches = rounds[first + column + 1].map((winner, match) =>
      matchBox(party, places.slice(2 * match, 2 * match + 2), winner),
    );
    return element(
      asList ? "section.round.as-list" : "section.round",
      element("h3", roundName(places.length)),
      element("ol", ...matches),
    );
  });
}

/**
 * @param {Party} party
 * @param {(number | null)[]} players
 * @param {number | null} winner
 */
function matchBox(party, players, winner) {
  const pairing = winner === null ? party.pairingOf(players[0] ?? NOBODY) : undefined;
  const rows = players.map((number) => {
    if (!number) return element("div.open", number === NOBODY ? gettext("bye") : "\u00a0");
    const state = winner === null ? "" : winner === number ? "won" : "lost";
    const own = number === party.me?.number ? "own" : "";
    const tick = state === "won" && drawing("icon", "check");
    return element(`div.${state}.${own}`, nameTag(party.player(number), tick));
  });
  return element("li", element(`div.match.${pairing ? "on" : ""}`, ...rows));
}
