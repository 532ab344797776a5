"""Range-band combat: the track that all band rule sets share, then a package for each."""
