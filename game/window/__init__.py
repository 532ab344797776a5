"""The pygame window. It only shows and asks."""
