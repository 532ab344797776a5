"""Paints marks with pygame, for PNG and GIF files. The desktop paints its window with it too."""
