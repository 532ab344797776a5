"""The screens. They only show and ask."""
