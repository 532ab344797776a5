"""Hosting a table or a class: who may come in, and what they share. It has no socket and no screen."""
