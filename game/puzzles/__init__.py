"""Puzzles: positions with a goal that can be reached whatever the enemy does, and with no dice."""
