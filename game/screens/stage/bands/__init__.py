"""The band track, and the sheets and prompts of the band rule sets."""
