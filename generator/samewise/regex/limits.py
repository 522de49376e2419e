"""What the matcher raises inside samewise, where there is no document to refuse."""


class OutOfSteps(Exception):
    """The backtracker has used up its step budget, which is the same in every language."""


def refusal(keyword: str, message: str) -> OutOfSteps:
    """Stands in for the generated runtime's `refusal`, which the matcher calls to give up."""
    return OutOfSteps(keyword, message)
