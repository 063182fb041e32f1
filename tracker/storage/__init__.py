"""Fights and rosters on disk. Nothing here knows a rule."""
