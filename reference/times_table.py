"""Times Table: the products from 1 x 1 to 12 x 12."""

FACTORS = range(1, 13)


def solve(text: str) -> str:
    rows = ("".join(f"{row * column:4}" for column in FACTORS) for row in FACTORS)
    return "".join(f"{row}\n" for row in rows)


def all_inputs() -> list[str]:
    return [""]


def edge_inputs() -> dict[str, str]:
    return {"table": ""}
