"""The vector game's map, record sheet and prompts."""
