"""The screens of the window, one to a file."""
