def solve(text):
    number = int(text)
    factor = next(n for n in range(2, number + 1) if number % n == 0)
    return f"{factor} {number // factor}\n"


def check(given, expected, actual):
    first, second = map(int, actual.split())
    return first * second == int(given)
