"""What can go wrong."""


class TarnError(Exception):
    """A URL, a server or one of its messages is not as it should be."""


class Disconnected(TarnError):
    """The connection has ended. A command that awaited its reply may have been applied."""


class Refused(TarnError):
    """The server refused a command. The connection goes on."""

    def __init__(self, reason: str, retry_ms: int | None = None) -> None:
        super().__init__(reason)
        self.retry_ms = retry_ms
        """When to try again, if the command was only over the sender's budget."""
