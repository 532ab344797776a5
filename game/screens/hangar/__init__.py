"""The player's own ships and crews, between battles."""
