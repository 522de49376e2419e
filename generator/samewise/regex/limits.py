"""What the matcher raises inside samewise, where there is no document to refuse."""


class OutOfSteps(Exception):
    """The backtracker gave up, as it does in every language."""


def refusal(keyword: str, message: str) -> OutOfSteps:
    return OutOfSteps(keyword, message)
