"""State as rows and reports as sentences, for the GM or for the players. No terminal is needed."""
