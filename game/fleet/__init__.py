"""Ships that last, and what fleets are worth."""
