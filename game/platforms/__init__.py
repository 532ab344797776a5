"""Where screens are shown: each platform shows a tree, and gives input."""
