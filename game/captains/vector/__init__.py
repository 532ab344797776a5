"""The computer players of the vector game, and its autopilot."""
