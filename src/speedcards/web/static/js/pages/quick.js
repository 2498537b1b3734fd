/** Waiting for a stranger. */

import { all, onAction, one, setText } from "../common/dom.js";
import { playBot } from "../common/forms.js";
import { gettext } from "../common/i18n.js";
import { prefs, setPrefs } from "../common/prefs.js";
import { retryDelay, socketUrl } from "../common/sockets.js";

const OFFER_BOT_AFTER_MS = 6000;
// The queue says nothing until it has news, so only a socket that stays open is known to be good.
const STEADY_MS = 1000;
// A restarting server drops a few attempts, so the first failures show no message.
const QUIET_FAILURES = 3;

const status = one("[data-status]");
const game = chooseGame();
let leaving = false;
let takesUnrated = false;
let failures = 0;
let socket = seek();

/** The game in the address, or else the last one played. Looking again keeps to it. */
function chooseGame() {
  const wanted = new URLSearchParams(location.search).get("game") ?? prefs.game.game;
  const blurbs = all("[data-game]");
  const blurb = blurbs.find((each) => each.dataset.game === wanted) ?? blurbs[0];
  const chosen = blurb.dataset.game ?? "";
  blurb.hidden = false;
  setPrefs({ game: { ...prefs.game, game: chosen } });
  return chosen;
}

function seek() {
  const seeking = new WebSocket(`${socketUrl()}&game=${game}`);
  let trouble = gettext("Reconnecting…");
  let steady = 0;
  seeking.onopen = () => {
    if (takesUnrated) seeking.send(JSON.stringify({ type: "unrated" }));
    steady = setTimeout(() => {
      failures = 0;
      showLooking();
    }, STEADY_MS);
  };
  seeking.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "error") [trouble, failures] = [message.detail, Infinity];
    if (message.type === "offer") one("[data-unrated]").hidden = takesUnrated;
    if (message.type !== "matched" || leaving) return;
    leaving = true;
    location.replace(`/t/${message.table}?quick`);
  };
  seeking.onclose = () => {
    clearTimeout(steady);
    if (leaving) return;
    one("[data-unrated]").hidden = true;
    if (failures >= QUIET_FAILURES) setText(status, trouble);
    setTimeout(() => {
      if (!leaving) socket = seek();
    }, retryDelay(failures++));
  };
  return seeking;
}

function showLooking() {
  setText(
    status,
    takesUnrated
      ? gettext("Looking for an opponent, rated or not…")
      : gettext("Looking for an opponent…"),
  );
}

function cancel() {
  leaving = true;
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type: "cancel" }));
}

onAction("cancel", () => {
  cancel();
  location.replace("/");
});
onAction("unrated", () => {
  takesUnrated = true;
  socket.send(JSON.stringify({ type: "unrated" }));
  one("[data-unrated]").hidden = true;
  showLooking();
});
onAction("bot", () => {
  cancel();
  playBot();
});
// Coming back by the Back button must look again, not show a dead search.
addEventListener("pageshow", (event) => event.persisted && location.reload());
setTimeout(() => {
  one("[data-offer]").hidden = false;
}, OFFER_BOT_AFTER_MS);
