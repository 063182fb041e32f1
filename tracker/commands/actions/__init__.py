"""A command class for each action, by topic."""
