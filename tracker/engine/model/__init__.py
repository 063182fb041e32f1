"""What a fight is made of. Nothing here knows a rule, a file, the clock or a random source."""
