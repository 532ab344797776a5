"""Hosting: the server, what travels to and from a guest's page, and a battle that many screens share."""
