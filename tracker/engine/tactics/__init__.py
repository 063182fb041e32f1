"""How fighters act when the GM leaves it to them, in `auto` and in a forecast."""
