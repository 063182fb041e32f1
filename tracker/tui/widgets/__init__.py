"""The widgets: one for each pane. They show what a mode gives them, and handle no input."""
