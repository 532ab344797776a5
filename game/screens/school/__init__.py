"""The flight school: lessons, the sandbox and the class race."""
