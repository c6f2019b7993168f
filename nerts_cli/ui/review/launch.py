"""Reviews a game, shows it in the way that suits the output, and plays on from a moment."""

import json
from dataclasses import replace

from nerts_cli.errors import InputError
from nerts_cli.match.round import with_players
from nerts_cli.store.database import open_store
from nerts_cli.store.games import load_game
from nerts_cli.store.reviews.games import latest_games_played, subjects_of
from nerts_cli.store.settings import Settings, load_settings
from nerts_cli.ui.drivers import has_screen
from nerts_cli.ui.look import Look
from nerts_cli.ui.reports.printing import warn
from nerts_cli.ui.review import report, script
from nerts_cli.ui.review.browser import ARROWS, Browser, Stop
from nerts_cli.ui.review.game import GameReview, review_all


def launch(game_id: int | None, as_json: bool, plain: bool) -> None:
    settings = load_settings()
    settings = replace(settings, plain=plain or settings.plain)
    game = _review(game_id, drawn=not settings.plain)
    look = Look.detect(settings.ascii, settings.four_colour)
    if as_json:
        print(json.dumps(script.as_json(game)))
    elif not game.rounds:
        print(f"You made no move in game {game.id}, so there is nothing to review.")
    elif not has_screen():
        report.print_report(game, look, settings.plain)
    else:
        browser = Browser(game, settings.fold)
        _browse(browser, look, settings.plain)
        if browser.play_from:
            play_on(browser.play_from, settings)
        elif not settings.plain:
            report.print_closing(game, look)


def play_on(stop: Stop, settings: Settings) -> None:
    """From the true table, against the same rivals, for the rest of that one round."""
    from nerts_cli.ui.game.launch import launch
    from nerts_cli.ui.game.setup import Setup

    played = stop.round.subject.played
    truth = replace(played, events=played.events[: stop.moment.event]).latest_table().reveal()
    start = with_players(truth, played)
    settings = replace(
        settings, rules=start.rules, style=played.style, turns=not played.live, my_pace=None
    )
    launch(Setup(settings, rounds=1, start=start, own_paces=True, new=True, assisted=True), False)


def _browse(browser: Browser, look: Look, plain: bool) -> None:
    if plain:
        from nerts_cli.ui.drivers.plain import run_plain

        run_plain(browser, look)
    else:
        from nerts_cli.ui.drivers.live import LiveScreen

        LiveScreen(browser, look, ARROWS).run()


def _review(game_id: int | None, drawn: bool) -> GameReview:
    with open_store() as store:
        if game_id is None:
            game_id = next(iter(latest_games_played(store)), None)
        if game_id is None:
            nothing = "there is no game to review yet: play one with `nerts play`"
            raise InputError("\n".join([nothing, *store.take_warnings()]))
        record = load_game(store, game_id)
        rounds = review_all(store, subjects_of(record, game_id), drawn)
    warn(store.take_warnings())
    return GameReview(game_id, record.rules, rounds)
