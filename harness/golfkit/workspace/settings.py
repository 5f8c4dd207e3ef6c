"""Reading `hole.toml`."""

from collections.abc import Collection
from pathlib import Path

from golfkit.model.holes import Comparison, InputKind, Limits, Settings
from golfkit.support.toml import Table

SECONDS = (0.01, 3600)
MEMORY_MIB = (16, 65536)
OUTPUT_KIB = (1, 65536)
SOURCE_KIB = (1, 16384)

KEYS = (
    *("format", "title", "credit", "url"),
    *("input", "function", "compare", "tolerance", "random_cases"),
    *("seconds", "language_seconds", "memory_mib", "output_kib", "source_kib"),
)


def read_settings(path: Path, languages: Collection[str]) -> Settings:
    table = Table.load(path)
    table.require_format()
    table.allow_only(KEYS)
    kind = table.choice("input", Settings.input)
    is_function = kind is InputKind.FUNCTION
    compare = table.choice("compare", Comparison.JSON if is_function else Settings.compare)
    function = table.text("function", "")
    if is_function and not function.isidentifier():
        table.fail("function", 'must name the function to call, as in `function = "p"`')
    if function and not is_function:
        table.fail("function", 'needs `input = "function"`')
    if is_function and compare not in (Comparison.JSON, Comparison.CHECKER):
        table.fail("compare", "must be json or checker on a function hole")
    if "tolerance" in table.values and compare is not Comparison.NUMBERS:
        table.fail("tolerance", 'needs `compare = "numbers"`')
    longer = table.table("language_seconds")
    longer.allow_only(languages)
    return Settings(
        title=table.text("title"),
        credit=table.text("credit", ""),
        url=table.text("url", ""),
        input=kind,
        function=function,
        compare=compare,
        tolerance=table.number("tolerance", Settings.tolerance, 0, 1e6),
        random_cases=table.whole("random_cases", Settings.random_cases, 0, 100_000),
        limits=Limits(
            table.number("seconds", Limits.seconds, *SECONDS),
            table.whole("memory_mib", Limits.memory_mib, *MEMORY_MIB),
            table.whole("output_kib", Limits.output_kib, *OUTPUT_KIB),
            table.whole("source_kib", Limits.source_kib, *SOURCE_KIB),
        ),
        language_seconds={name: longer.number(name, 0, *SECONDS) for name in longer.values},
    )
