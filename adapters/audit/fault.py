"""What an audit finds."""


class Fault(Exception):
    """Something that no command could have left behind."""

    def __init__(self, problem: str, position: int | None = None) -> None:
        super().__init__(problem if position is None else f"position {position}: {problem}")
        self.position = position


def repairable(problem: str) -> Fault:
    return Fault(f"{problem}; a rebuild repairs that")
