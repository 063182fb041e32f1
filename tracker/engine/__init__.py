"""The state of a fight and the rules that change it. Nothing here reads a file or the clock."""
