"""Hexes, plots and the fleet's numpy state. It knows nothing of combat."""
