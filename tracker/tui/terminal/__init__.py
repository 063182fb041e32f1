"""Additions to Textual's Unix driver for slow links. Nothing else in `tui` assumes Unix."""
