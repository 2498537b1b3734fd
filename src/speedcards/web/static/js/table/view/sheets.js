/** Chooses the panel that covers the table when there is no play, and fills the simple ones. */

/** @import { Game } from "../state/game.js" */
/** @import { Outage } from "../state/types.js" */

import { afterFrame, all, offerAction, one, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { SEATS } from "../state/cards.js";
import { fillEnding } from "./ending.js";
import { guardEnding } from "./ending-guard.js";
import { isYou, nameOf } from "./names.js";
import { fillWaiting } from "./waiting.js";

const FORFEIT_TICK_MS = 250;

/**
 * @param {Game} game
 * @param {HTMLElement} table
 */
export function showSheets(game, table) {
  const fillers = { waiting: fillWaiting, paused: fillPaused, over: fillEnding };
  const pageTitle = document.title;
  let cancelGuard = () => {};

  game.listen((happening) => {
    const { phase, outage } = game;
    if (outage || phase !== "waiting") setTitle(pageTitle);
    if (outage) {
      showOutage(table, outage, game.table.deal > 0);
    } else if (phase === "countdown" || phase === "playing") {
      show(table, undefined);
    } else if (["snapshot", "refused", "prefs"].includes(happening.type)) {
      const sheet = one(`[data-sheet=${phase}]`, table);
      fillers[phase](game, sheet, table);
      drawForfeit(game, table);
      if (phase === "over" && sheet.hidden) {
        cancelGuard();
        cancelGuard = guardEnding(sheet);
      }
      show(table, sheet);
    }
  });
  setInterval(() => game.underWay || drawForfeit(game, table), FORFEIT_TICK_MS);
}

/** @param {string} title */
function setTitle(title) {
  if (document.title !== title) document.title = title;
}

/**
 * Says why there is no connection.
 * @param {HTMLElement} table
 * @param {Outage} outage
 * @param {boolean} dealt
 */
export function showOutage(table, { reason, detail }, dealt) {
  if (table.dataset.kind === "quick" && !dealt && ["called_off", "no_table"].includes(reason)) {
    location.replace(`/quick?game=${table.dataset.game}`);
    return;
  }
  const sheet = one("[data-sheet=offline]", table);
  const [title, text, retry] = outageWords(reason);
  setText(one("[data-title]", sheet), title);
  setText(one("[data-text]", sheet), text || (detail ?? ""));
  setText(one("[data-action=reconnect]", sheet), retry ?? "");
  offerAction("reconnect", retry !== undefined, sheet);
  const reconnects = reason === "lost" || reason === "away";
  one("[data-title]", sheet).classList.toggle("busy", reconnects);
  one("a", sheet).className = `button ${reconnects || retry ? "quiet" : "primary"}`;
  show(table, sheet);
}

/**
 * @param {string} reason
 * @returns {[title: string, text: string, retry?: string]} With no text, the server's is shown.
 */
function outageWords(reason) {
  switch (reason) {
    case "lost":
      return [
        gettext("Reconnecting…"),
        gettext("The connection dropped. Your seat and cards are kept."),
      ];
    case "away":
      return [gettext("Reconnecting…"), gettext("Your seat and cards are kept.")];
    case "taken_over":
      return [
        gettext("Playing in another tab"),
        gettext("This seat moved to the tab that opened it last."),
        gettext("Play here instead"),
      ];
    case "left":
      return [gettext("You left the table"), "", gettext("Sit down again")];
    case "busy":
      return [gettext("No room just now"), "", gettext("Try again")];
    case "no_identity":
      return [gettext("Cookies are off"), "", gettext("Try again")];
    case "bad_version":
      return [gettext("Speed has been updated"), gettext("Reload to go on."), gettext("Reload")];
    default:
      return [gettext("This table has closed"), gettext("Start a new game from the home page.")];
  }
}

/**
 * Shows one sheet, or none, and hides the others.
 * @param {HTMLElement} table
 * @param {HTMLElement | undefined} sheet
 */
function show(table, sheet) {
  const sheets = all(".sheet", table);
  if (sheet === sheets.find((each) => !each.hidden)) return;
  for (const each of sheets) each.hidden = each !== sheet;
  // Setting `inert` would be simpler, but it restyles every shape on every card.
  const felt = one(".felt", table);
  felt.ariaHidden = String(sheet !== undefined);
  for (const button of all("button", felt)) button.tabIndex = sheet ? -1 : 0;
  if (sheet) afterFrame(() => one("[data-title]", sheet).focus({ preventScroll: true }));
}

/**
 * @param {Game} game
 * @param {HTMLElement} sheet
 */
function fillPaused(game, sheet) {
  const { players, seats } = game.table;
  const away = SEATS.find((seat) => !players[seat]?.present);
  const unready = SEATS.find((seat) => !players[seat]?.ready);
  const canResume = seats.some((seat) => !players[seat]?.ready);
  let [title, text] = [gettext("Paused"), gettext("The cards stay covered until play goes on.")];
  if (away !== undefined) {
    title = isYou(game, away)
      ? gettext("You lost connection")
      : gettext("{name} lost connection", { name: nameOf(game, away) });
    text = gettext("Play goes on after a countdown when they are back.");
  } else if (unready !== undefined && !canResume && seats.length) {
    text = gettext("{name} is not ready yet.", { name: nameOf(game, unready) });
  }
  setText(one("[data-title]", sheet), title);
  setText(one("[data-text]", sheet), text);
  offerAction("ready", canResume, sheet);
  // Leaving loses the match, even to an opponent who is away.
  setText(
    one("[data-action=leave]", sheet),
    game.apart && seats.length ? gettext("Give up") : gettext("Leave"),
  );
}

/**
 * @param {Game} game
 * @param {HTMLElement} table
 */
function drawForfeit(game, table) {
  const lines = SEATS.flatMap((seat) => {
    const ms = game.table.players[seat]?.forfeit_in_ms ?? null;
    if (ms === null) return [];
    const seconds = Math.ceil(Math.max(0, ms - (performance.now() - game.snapshotAt)) / 1000);
    return isYou(game, seat)
      ? gettext("You forfeit in {seconds} s", { seconds })
      : gettext("{name} forfeits in {seconds} s", { name: nameOf(game, seat), seconds });
  });
  for (const timer of all("[data-forfeit]", table)) setText(timer, lines.join(" · "));
}
