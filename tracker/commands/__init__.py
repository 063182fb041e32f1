"""From a typed line to a command, and from a command to its result.

`table` lists every action. Each is a Struct in `actions/`, whose annotated fields are its grammar.
Parsing, completion, the preview and help are all made from those.
"""
