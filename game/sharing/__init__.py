"""What passes between players and between computers: files that are taken in, whole folders, and links."""
