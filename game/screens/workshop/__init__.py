"""Editors for the player's own scenarios and ships."""
