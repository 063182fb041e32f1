"""The rules, run with different dice: rolled, typed, branching for exact odds, or in a loop."""
