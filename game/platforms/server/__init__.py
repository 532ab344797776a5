"""A guest's page, as the host keeps track of it."""
