"""The screen.

Textual runs the terminal and the event loop (`app`, `driver`). Every key goes through one
synchronous `router` to the mode on top; no widget has focus, so keys typed ahead cannot go astray.
A mode draws a whole frame of plain lines, and the `painter` sends only what differs from the last.
"""
