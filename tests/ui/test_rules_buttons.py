"""Every Rules button opens a topic. The monkey also presses it on each screen that it meets."""

import ast
import inspect
import pkgutil
from importlib import import_module

import pytest

import app.ui
from app.services.games import GAMES
from app.ui.fight.hub import GameHub
from app.ui.screen import Screen


def _screens(base):
    for screen in base.__subclasses__():
        yield screen
        yield from _screens(screen)


def _topics(screen):
    """The class's own, and those that its methods set."""
    found = {screen.topic} if isinstance(screen.topic, str) else set()
    for node in ast.walk(ast.parse(inspect.getsource(screen))):
        sets = isinstance(node, ast.Assign) and "self.topic" in ast.unparse(node.targets)
        if sets or (isinstance(node, ast.FunctionDef) and node.name == "topic"):
            parts = (part for part in ast.walk(node) if isinstance(part, ast.Constant))
            found |= {part.value for part in parts if isinstance(part.value, str)}
    return found


class Stand(Screen):
    def title(self):
        return "Any screen"

    def body(self):
        return []


@pytest.mark.parametrize("game", GAMES)
async def test_each_screens_topic_opens_whether_or_not_it_names_its_game(hand, game):
    for module in pkgutil.walk_packages(app.ui.__path__, "app.ui."):
        import_module(module.name)
    ours = [s for s in _screens(Screen) if (s.game or s.__module__.split(".")[2]) == game]
    cases = {(screen.game, topic) for screen in ours for topic in _topics(screen)}
    assert cases
    ann = hand()
    ann.app.open(GameHub(ann.app, game))
    ann.app.open(stand := Stand(ann.app))
    for stand.game, stand.topic in cases:
        await ann.tap("Rules")
        assert ann.app.top.shown_topic.id == stand.topic
        await ann.back()
