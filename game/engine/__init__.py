"""Decisions, orders, events, dice, checks and the battle loop. It knows no rule set."""
