"""Sideslip, a tactical vector-movement starship board game."""

from game.battle import Battle
from game.captains.players import View
from game.engine.dice import ScriptedDice
from game.errors import BadFile, IllegalOrder, Refusal
from game.school.lesson import Lesson
from game.simulation import simulate
from game.space.reach import reach

__all__ = ["BadFile", "Battle", "IllegalOrder", "Lesson", "Refusal", "ScriptedDice", "View", "reach", "simulate"]
