"""The pygame window. It only shows and asks."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
