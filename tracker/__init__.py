"""First Strike: a terminal combat tracker for Man, Myth & Magic."""

__version__ = "1.0.0"
