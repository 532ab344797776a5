"""Sideslip, a tactical vector-movement starship board game."""

from game.engine.dice import ScriptedDice
from game.engine.view import View
from game.errors import BadFile, IllegalOrder, Refusal
from game.play.battle import Battle
from game.school.lesson import Lesson
from game.simulation import simulate
from game.space.reach import reach

__all__ = ["BadFile", "Battle", "IllegalOrder", "Lesson", "Refusal", "ScriptedDice", "View", "reach", "simulate"]
