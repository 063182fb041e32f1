"""Man, Myth & Magic."""
