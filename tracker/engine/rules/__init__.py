"""The rules of the game: from an encounter, a command and dice, to events and reports.

Nothing here touches a file, the clock or a random source.
"""
