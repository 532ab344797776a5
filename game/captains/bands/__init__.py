"""The computer players of the four rule sets that are played on the band track."""
