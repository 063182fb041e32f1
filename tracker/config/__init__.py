"""Where things are kept, and what the GM may change: tables, library, themes and keys."""
