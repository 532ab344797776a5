"""Paints marks with pygame, for the window and for picture files."""
