"""The one table of actions, and the parsing, completion, preview and help made from it."""
