/** Joins a game to a table, over any transport. */

/** @import { Outage, Transport } from "./state/types.js" */

import { afterFrame } from "../common/dom.js";
import { Game } from "./state/game.js";

/**
 * Opens the transport, and makes a game from the first snapshot that arrives.
 * @param {Transport} transport
 * @param {(game: Game) => void} onStart Adds the game's listeners, which then hear that snapshot.
 * @param {(outage: Outage) => void} onEarlyOutage Reports a failure before there is a game.
 */
export function followTable(transport, onStart, onEarlyOutage) {
  /** @type {Game | undefined} */
  let game;
  transport.listen({
    onEvent(event) {
      if (!game && event.type === "snapshot") {
        game = new Game(event, transport, { defer: afterFrame });
        onStart(game);
      }
      game?.hear(event);
    },
    onOutage: (outage) => (game ? game.goOffline(outage) : onEarlyOutage(outage)),
    onSilence: () => game?.send({ type: "ping" }),
    onLag(lagging) {
      // Only a snapshot ends an outage.
      if (!lagging && game?.outage) game.send({ type: "sync" });
      game?.tell({ type: "lag", lagging });
    },
  });
  transport.open();
}
