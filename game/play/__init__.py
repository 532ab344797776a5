"""A battle in play, with no screen: its seats, hand-overs, news, and resuming."""
