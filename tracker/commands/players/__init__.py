"""What a player's seat may do, and how it is done without giving anything away.

A player's line is read against that seat's view, and rehearsed on the fight as it would be if
nobody were hidden. Whatever goes wrong up to there can be told. Only then is it played for real.
"""
