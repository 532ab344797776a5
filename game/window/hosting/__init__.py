"""The screens of a hosted table, and the guests' browsers that show them."""
