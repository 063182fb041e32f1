"""What the GM can have open, such as the fight, the prompt or help. Each is a `Mode`.

All of them share one Textual screen and its widgets, since pushing another takes over 40 ms.
"""
