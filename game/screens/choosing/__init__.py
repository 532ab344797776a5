"""Choosing a battle, and who plays it."""
