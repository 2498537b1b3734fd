/** @import { Variant } from "./types.js" */

import { FACE_DOWN } from "./cards.js";

const CARDS_EACH = 20;

/** @type {Variant} */
export const speed = {
  emptyPile: [FACE_DOWN],
  raceLength: ({ rules }) => CARDS_EACH + Number(rules.jokers) + Math.abs(rules.handicap ?? 0),
  isRacing: () => true,

  takeCard({ hands, draw_counts: toDraw = [] }, seat, slot) {
    hands[seat][slot] = toDraw[seat] ? FACE_DOWN : null;
    toDraw[seat] = Math.max(0, toDraw[seat] - 1);
  },
};
