"""Looks back over a recorded battle: who was winning when, which plots cost most, and what the dice did."""
