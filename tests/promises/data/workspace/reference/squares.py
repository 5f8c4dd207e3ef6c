"""The reference solution. After changing it, run `golf generate`."""


def solve(text: str) -> str:
    """What an entry must print. The hole takes no input, so `text` is empty."""
    return "".join(f"{n * n}\n" for n in range(1, 21))


def all_inputs() -> list[str]:
    """Every input there is, for `golf fuzz`."""
    return [""]
