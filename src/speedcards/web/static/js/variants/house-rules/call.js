/** Calling "Speed!": a button in place of the empty hand, and what happens if it is not pressed. */

/** @import { Game } from "../../table/state/game.js" */
/** @import { Places } from "../../table/view/mount.js" */

import { all, setText } from "../../common/dom.js";
import { gettext, ngettext } from "../../common/i18n.js";
import { SEATS } from "../../table/state/cards.js";
import { drain, pop, shake } from "../../table/view/motion.js";
import { isYou, nameOf } from "../../table/view/names.js";
import { takePresses } from "./control.js";

// As in timings.py. It only sets the length of the bar, since the table judges the call.
const CALL_MS = 2000;
const PENALTY_SHOWN_MS = 3000;

/** @type {WeakMap<Game, {text: string, until: number}>} */
const penalties = new WeakMap();

/**
 * @param {Game} game
 * @param {number} seat
 */
const mustCall = ({ board, phase }, seat) =>
  phase === "playing" && Boolean(board?.rules.call_speed) && board?.cards_left[seat] === 0;

/**
 * @param {Game} game
 * @param {Places} places
 * @param {number} place An index into `places.sides`.
 */
export function offerCall(game, places, place) {
  const side = places.sides[place];
  const seat = () => places.seatAt(place);
  const button = Object.assign(document.createElement("button"), { className: "call" });
  button.append(gettext("Speed!"));
  button.hidden = true;
  const bar = side.root.appendChild(button).appendChild(document.createElement("i"));
  const inUse = () => Boolean(game.board?.rules.call_speed) && game.holds(seat());
  takePresses(game, button, seat, inUse, () => {
    if (inUse() && mustCall(game, seat())) game.send({ type: "call", seat: seat() });
  });

  /** @param {string} text */
  function say(text) {
    for (const region of all("[data-announcer]", places.table)) setText(region, text);
  }

  let wasOut = false;
  game.listen((happening) => {
    const isOut = mustCall(game, seat());
    button.hidden = !(isOut && inUse());
    if (isOut && !wasOut && inUse()) {
      // After a pause or a reload, only part of the time is left.
      drain(bar, (happening.type === "snapshot" && happening.step_in_ms) || CALL_MS);
      pop(button, 0.8);
    }
    if (isOut && inUse()) say(gettext("Call “Speed!” now."));
    const penalised = wasOut && !isOut && happening.type === "stepped";
    wasOut = isOut;
    if (penalised) {
      const text = penaltyInWords(game, seat());
      penalties.set(game, { text, until: performance.now() + PENALTY_SHOWN_MS });
      shake(side.draw);
      // The message has been drawn already, without this.
      queueMicrotask(() => game.tell({ type: "prefs" }));
      say(text);
    }
  });
}

/** @param {Game} game */
export function notice(game) {
  const out = SEATS.filter((seat) => mustCall(game, seat));
  if (out.some((seat) => isYou(game, seat))) return gettext("Call “Speed!” now.");
  if (out.length === 1) {
    return gettext("{name} has yet to call. Keep playing!", { name: nameOf(game, out[0]) });
  }
  const penalty = penalties.get(game);
  return penalty && performance.now() < penalty.until ? penalty.text : "";
}

/**
 * @param {Game} game
 * @param {number} seat
 */
function penaltyInWords(game, seat) {
  const cards = game.board?.cards_left[seat] ?? 0;
  return isYou(game, seat)
    ? ngettext(
        "No call in time! You pick up {count} card.",
        "No call in time! You pick up {count} cards.",
        cards,
      )
    : ngettext(
        "No call in time! {name} picks up {count} card.",
        "No call in time! {name} picks up {count} cards.",
        cards,
        { name: nameOf(game, seat) },
      );
}
