"""What the screen has to say at its foot."""

from tracker.lines import Line, line


class Messages(list[Line]):
    """They are shown until the next key."""

    def say(self, text: str, style: str = "dim") -> None:
        self.append(line(text, style))

    def warn(self, text: str) -> None:
        self.say(text, "bold bad")
