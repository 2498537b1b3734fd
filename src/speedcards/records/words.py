"""A review in plain words. `names` may hold "you", so no verb here changes with its subject."""

from collections.abc import Sequence

from speedcards.engine.cards import JOKERS, Card
from speedcards.records.moments import Moment
from speedcards.records.review import Review
from speedcards.table.history import MatchHistory

YOU = "you"
# An advantage worth less than this over a whole round explains nothing.
TELLING_MS = 500
RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
GIVING_UP = {"resigned": "resigned", "forfeit": "stayed away too long", "stalled": "kept stalling"}


def names_in(history: MatchHistory) -> list[str]:
    """Isolated, so that a right-to-left name does not reorder the words around it."""
    players = enumerate(history.players, 1)
    names = [player.name if player.named else f"Player {number}" for number, player in players]
    return [name if name.isascii() else f"\u2068{name}\u2069" for name in names]


def match_title(history: MatchHistory) -> str:
    names, end = names_in(history), history.end
    winners = [round_.end.winner for round_ in history.rounds if round_.end]
    first = end.winner or 0 if end else 0
    score = f" {winners.count(first)}\N{EN DASH}{winners.count(1 - first)}"
    if end is None:
        return f"{names[0]} against {names[1]},{score} so far"
    if end.winner is None:
        return f"{names[0]} against {names[1]}: no winner"
    played_out = history.settings.best_of > 1 and end.reason not in GIVING_UP
    return f"{names[first]} beat {names[1 - first]}{score if played_out else ''}"


def headline(review: Review, seat: int, names: Sequence[str]) -> str:
    end, left = review.end, review.cards_left
    if end.winner is None:
        return "A draw" if end.reason == "blocked" else "Called off"
    result = f"{names[seat]} {'won' if end.winner == seat else 'lost'}"
    if end.reason in GIVING_UP:
        return _sentence(result)
    if end.margin_ms is not None:
        return _sentence(f"{result} by {end.margin_ms} ms")
    lead = abs(left[0] - left[1])
    return _sentence(f"{result} by {plural(lead, 'card')}" if lead else result)


def explanation(review: Review, names: Sequence[str]) -> list[str]:
    """How the round ended, what told most for the winner, and where the loser did better."""
    end = review.end
    if end.winner is None:
        drawn = "Nobody could play, and both had as many cards left."
        return [drawn if end.reason == "blocked" else "Both players were away for too long."]
    winner, loser = end.winner, 1 - end.winner
    if end.reason in GIVING_UP:
        return [_sentence(f"{names[loser]} {GIVING_UP[end.reason]}.")]
    blocked = ["Nobody could play, so fewer cards won."] if end.reason == "blocked" else []
    won_by = _advantages(review, winner, names)[:2] or ["It came down to the order of the cards."]
    despite = [f"Even so, {edge}" for edge in _advantages(review, loser, names)[:1]]
    return [*blocked, *map(_sentence, won_by), *despite]


def moment_text(moment: Moment, seat: int, names: Sequence[str]) -> str:
    card, run = _rank(moment.card), ", ".join(map(_rank, moment.run))
    match moment.kind:
        case "overlooked":
            text = f"left the {card} unplayed for {seconds(moment.waited_ms, 1)}."
        case "passed_up":
            text = f"played the {card} where a longer run was open: {run}."
        case "opened":
            text = f"played the {card}, which let {names[1 - seat]} run {len(moment.run)} cards."
    return _sentence(f"{names[seat]} {text}")


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def seconds(ms: int, places: int = 2) -> str:
    return f"{ms / 1000:.{places}f}\N{NO-BREAK SPACE}s"


def clock_time(ms: int) -> str:
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"


def _advantages(review: Review, seat: int, names: Sequence[str]) -> list[str]:
    """Where this seat did better, with whatever saved it most time first."""
    mine, theirs = review.figures[seat], review.figures[1 - seat]
    me, them = names[seat], names[1 - seat]
    won, lost = len(mine.races_won_ms), len(mine.races_lost_ms)
    plays = min(len(mine.reactions_ms), len(theirs.reactions_ms))
    quicker = (theirs.pace_ms - mine.pace_ms) * plays
    savings = {
        f"{me} reacted faster: {seconds(mine.pace_ms)} a play against "
        f"{seconds(theirs.pace_ms)}.": quicker,
        f"{them} lost {seconds(theirs.locked_ms, 1)} to cards that did not fit.": (
            theirs.locked_ms - mine.locked_ms
        ),
        f"{me} won {won} of {plural(won + lost, 'race')} for a pile.": (won - lost) * mine.pace_ms,
    }
    # The quicker player runs out of plays sooner, so a winner's waiting is no sign of bad luck.
    if review.end.winner == seat:
        luck = f"{me} had kinder cards: {them} had no play for {seconds(theirs.stuck_ms, 1)}."
        savings[luck] = theirs.stuck_ms - mine.stuck_ms
    telling = [text for text, saved in savings.items() if saved >= TELLING_MS]
    return sorted(telling, key=lambda text: -savings[text])


def _rank(card: Card) -> str:
    return "joker" if card in JOKERS else RANK_NAMES.get(card[0], card[0])


def _sentence(text: str) -> str:
    """A name keeps its own case."""
    return f"Y{text[1:]}" if text.startswith(f"{YOU} ") else text
