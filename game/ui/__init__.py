"""Screens as trees of nodes, and the input that reaches them. It knows nothing of starships, or of any platform."""
