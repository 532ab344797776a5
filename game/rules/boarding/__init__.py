"""Fights inside a ship, in six-second rounds. Any rule set can nest them in its own turns."""
