"""The screen, as a Textual app.

Every key and click goes through one synchronous `router` to the mode on top (`screens/`), which
says what the `widgets/` show. No widget has focus, so keys that are typed ahead cannot go astray.
"""
