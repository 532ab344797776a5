"""Reads and validates scenarios and ships."""
