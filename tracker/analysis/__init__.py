"""Exact odds, forecasts and balance, all from running the rules that play uses."""
