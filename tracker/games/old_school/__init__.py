"""AD&D 2nd edition and Basic/Expert: one set of rules, with two sets of tables."""
