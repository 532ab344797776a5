"""Writes, reads and seeks battles. It imports no rules."""
