"""The screens of a hosted table."""
