"""What battles, replays and lessons share: the board, the prompts, the sheet and the log."""
