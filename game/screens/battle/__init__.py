"""The screens of a live battle."""
