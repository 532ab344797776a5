"""Characters: one sheet for every rule set, at a station and in a fight aboard."""
