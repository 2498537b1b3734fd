"""Sets up Jinja, with the values and functions that every template may use."""

from typing import get_args

import jinja2

from speedcards.bots.roster import CHAMELEON, LEVELS, player_name
from speedcards.coaching.words import spot_hint, spot_name
from speedcards.engine.drill.spots import SPOTS
from speedcards.engine.games import ALL_GAMES, GAMES
from speedcards.protocol.events import NoBestTime
from speedcards.protocol.fields import MAX_NAME_LENGTH
from speedcards.protocol.form_fields import DEFAULT_LEVEL
from speedcards.protocol.house_rules import HOUSE_RULES, PRESET_GAME, PRESETS
from speedcards.server.http.assets import WEB_FOLDER, Assets
from speedcards.wording import gettext
from speedcards.wording.jinja import TEMPLATE_GLOBALS


def load_templates(assets: Assets) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(WEB_FOLDER / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(
        TEMPLATE_GLOBALS,
        asset=assets.url,
        assets_under=assets.urls_under,
        levels=list(LEVELS.values()),
        chameleon=CHAMELEON,
        no_best_time_reasons=get_args(NoBestTime),
        all_games=ALL_GAMES,
        game_title=_game_title,
        game_titles=lambda: {name: _game_title(name) for name in GAMES},
        switches=HOUSE_RULES,
        presets=PRESETS,
        preset_game=PRESET_GAME,
        player_name=player_name,
        spot_name=spot_name,
        spot_hint=spot_hint,
        spots=SPOTS,
        default_level=DEFAULT_LEVEL,
        max_name_length=MAX_NAME_LENGTH,
        static_site=False,
        # Where the modes with other people are. On a static site it is a full address, or None.
        server_url="",
    )
    return templates


def _game_title(name: str) -> str:
    return gettext(ALL_GAMES[name].title)
