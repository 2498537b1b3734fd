/** The end screen: who won, and how. */

/** @import { Game } from "../state/game.js" */
/** @import { Result } from "../state/types.js" */

import { one, setDrawing, setText } from "../../common/dom.js";
import { clockTime } from "../../common/words.js";
import { scoreOf } from "./hud.js";
import { faceOf, isYou, nameOf } from "./names.js";
import { table } from "./places.js";
import { headline, story } from "./result-text.js";
import { offerNext } from "./what-next.js";

/** @type {Record<string, number>} By level: those stored when the page loaded, and any since. */
const bestTimes = JSON.parse(table.dataset.bestTimes ?? "{}");

/**
 * @param {Game} game
 * @param {HTMLElement} sheet
 */
export function fillEnding(game, sheet) {
  const { result, settings, clock_ms, view } = game.table;
  if (!result || !view) return;
  const [near, far] = [game.nearSeat, 1 - game.nearSeat];
  const left = view.split ?? view.cards_left;
  const portrait = one(".winner", sheet);
  portrait.hidden = result.winner === null;
  portrait.classList.add("leads");
  setDrawing(portrait, faceOf(game, result.winner ?? near));

  const summary = {
    ...result,
    names: [nameOf(game, 0), nameOf(game, 1)],
    cards_left: left,
    you: isYou(game, near) ? near : null,
    best_of: settings.best_of,
    deals: view.deal ?? null,
  };
  setText(one("[data-title]", sheet), headline(summary));
  one(".sheet-lead", sheet).dataset.headline = headline(summary);
  setText(one("[data-text]", sheet), story(summary));
  setText(one("[data-time]", sheet), clockTime(clock_ms));
  setText(one("[data-left]", sheet), `${left[near]} – ${left[far]}`);
  setText(
    one("[data-score-name]", sheet),
    settings.best_of > 1 ? `Best of ${settings.best_of}` : "Wins",
  );
  setText(one("[data-tally]", sheet), scoreOf(game));
  setText(one("[data-best]", sheet), highlight(game, result));
  one("[data-unsaved]", sheet).hidden = result.record !== null;
  offerNext(game, result, sheet);
}

/**
 * The one figure that the player will care about most.
 * @param {Game} game
 * @param {Result} result
 */
function highlight(game, result) {
  return newRating(game, result) || bestTime(game, result) || runningScore(game, result);
}

/**
 * @param {Game} game
 * @param {Result} result
 */
function newRating(game, { ratings }) {
  if (!ratings || !isYou(game, game.nearSeat)) return "";
  const { rating, change, provisional } = ratings[game.nearSeat];
  const signed = change ? change.toLocaleString("en", { signDisplay: "always" }) : "no change";
  return `${provisional ? "Provisional rating" : "Rating"} ${rating} (${signed})`;
}

/**
 * @param {Game} game
 * @param {Result} result
 */
function bestTime(game, { winner, best_time_ms: time }) {
  const level = game.apart ? null : game.table.players[1]?.bot;
  if (!level || time === null || winner === null || !isYou(game, winner)) return "";
  const best = Math.min(time, bestTimes[level] ?? Infinity);
  bestTimes[level] = best;
  const compared = time <= best ? "Your best yet" : `Your best is ${clockTime(best)}`;
  return `${clockTime(time)} without the flips. ${compared}.`;
}

/**
 * @param {Game} game
 * @param {Result} result
 */
function runningScore({ table: { settings, matches_won: won }, nearSeat }, { match_over }) {
  const worthSaying = match_over && settings.best_of > 1 && won[0] + won[1] > 1;
  return worthSaying ? `Matches: ${won[nearSeat]} – ${won[1 - nearSeat]}` : "";
}
