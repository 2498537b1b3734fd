/** Tells the table whether this player is looking at the page, and has highlights on. */

/** @import { Game } from "./state/game.js" */
/** @import { Transport } from "./state/types.js" */

import { needsTips, prefs } from "../common/prefs.js";

/**
 * @param {Game} game
 * @param {Transport} transport
 */
export function watchVisibility(game, transport) {
  const onPhone = matchMedia("(pointer: coarse)").matches;

  function stepAway() {
    if (!document.hidden || game.outage || !game.table.seats.length) return;
    if (!game.apart) {
      if (game.underWay) game.send({ type: "pause" });
      return;
    }
    // Disconnect, so that the table knows at once: a locked phone may go on answering pings.
    // A waiting guest also frees the seat, since they may be moving to another browser.
    const isWaitingGuest = game.phase === "waiting" && game.holds(1);
    if (onPhone && (game.underWay || isWaitingGuest)) transport.close({ reason: "away" });
  }

  function comeBack() {
    if (!game.outage) game.send({ type: "sync" });
    else if (["away", "lost"].includes(game.outage.reason)) transport.open();
  }

  document.addEventListener("visibilitychange", () => (document.hidden ? stepAway() : comeBack()));
  addEventListener("pagehide", () => game.outage || transport.close({ reason: "away" }));
  addEventListener("pageshow", (event) => event.persisted && comeBack());
  addEventListener("online", comeBack);
  game.listen(({ type }) => type === "snapshot" && stepAway());
}

/** @param {Game} game */
export function shareHighlights(game) {
  /** @type {boolean | undefined} */
  let sent;

  game.listen(({ type }) => {
    const { seats, settings } = game.table;
    if (type === "offline") sent = undefined;
    // On a shared device each player has settings of their own.
    if (game.outage || seats.length !== 1) return;

    // Showing what fits is part of teaching, but would be unfair to a person.
    const teaching = needsTips(settings.rules.game) && settings.kind === "bot";
    const on = !settings.rated && (prefs.highlights || teaching);
    if (on !== (sent ?? settings.highlights[seats[0]])) {
      sent = on;
      game.send({ type: "highlight", on });
    }
  });
}
