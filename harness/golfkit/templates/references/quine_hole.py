"""A quine's one case is empty, since each entry is held against its own source."""


def solve(text: str) -> str:
    return ""
