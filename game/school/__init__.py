"""Lessons: their files, their solver, the errors that they expect, and the learner's log."""
