"""Serving screens to guests: the sockets, and each page as the host keeps track of it."""
