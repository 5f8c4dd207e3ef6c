"""A block as a hole that takes programs and functions alike."""

from dataclasses import replace
from pathlib import Path

from golfkit.authoring.importers.block import columns
from golfkit.authoring.importers.block.columns import Outputs
from golfkit.authoring.importers.block.rows import FORMS, BlockError, Row, read_rows
from golfkit.authoring.importers.problem import Problem, Reading, notices, quoted, text_case
from golfkit.model.errors import GolfError
from golfkit.model.holes import MIB, Case, Comparison, Form, InputKind, Settings
from golfkit.rules.answers import takes_values
from golfkit.rules.inputs import for_function
from golfkit.rules.values import as_line, dump_json

MAX_BYTES = MIB
FLOAT_ERROR = 1e-9
SHOWN_CHARS = 70
TASK = "Write a program or a function. A program gets each argument as a line of stdin."


def read_block(text: str, path: Path, reading: Reading, existing: Settings | None) -> Problem:
    """For a hole that exists, the cases are spelt as its `existing` settings need them."""
    if len(text.encode()) > MAX_BYTES:
        raise GolfError(f"{path} is over the limit of {MAX_BYTES // MIB} MiB for a test block")
    try:
        return _problem(text, path, reading, existing)
    except BlockError as error:
        other = "if the whole file is what an entry must print, pass --kind output"
        raise GolfError(f"{path}, {error}\n{FORMS}\n{other}") from None


def _problem(text: str, path: Path, reading: Reading, existing: Settings | None) -> Problem:
    # A hole that takes only programs has one line of input, as it is written.
    is_raw = existing and Form.FUNCTION not in existing.allowed_forms
    way = reading.arguments or ("text" if is_raw else "")
    if not (rows := read_rows(text, reading.arrow, is_text=way == "text")):
        raise BlockError(1, "there is no case")
    if way == "cases" and not (rows := columns.one_value_a_row(rows)):
        raise BlockError(1, "there is no value")
    arguments = columns.read_arguments(rows, way)
    is_truthy = reading.truthy or bool(existing and existing.compare is Comparison.TRUTHY)
    outputs = columns.read_outputs(rows, is_truthy)
    if outputs.is_truthy and existing and not is_truthy:
        raise GolfError(f'{path} is Truthy and Falsy, but the hole lacks `compare = "truthy"`')
    settings = existing or _settings(arguments, outputs, reading.tolerance)
    cases = [
        _case(settings, f"test-{number}", *parts)
        for number, parts in enumerate(zip(rows, arguments, outputs.values, strict=True), 1)
    ]
    if not way and columns.is_tuple(rows[0].given):
        hint = "is read as one list; for an argument each, pass --arguments split"
        notices.warning("%s, line %d: %s %s", path, rows[0].line, quoted(rows[0].given), hint)
    return Problem(
        path,
        replace(settings, title="", credit="a test block", url=""),
        cases,
        TASK,
        places={case.name: f"{path}, line {r.line}" for case, r in zip(cases, rows, strict=True)},
        remark=_remark(settings, rows[0], arguments[0], outputs),
    )


def _settings(arguments: list[list[object]], outputs: Outputs, tolerance: float | None) -> Settings:
    settings = Settings("", input=InputKind.FUNCTION, forms=tuple(Form), compare=Comparison.JSON)
    if outputs.is_truthy:
        return replace(settings, compare=Comparison.TRUTHY)
    is_exact = not tolerance and (outputs.places is None or tolerance == 0)
    if outputs.is_text and all(map(_suits_stdin, arguments)):
        # There, a number passes for its digits, and a list for its words.
        compare = Comparison.TRIMMED if is_exact else Comparison.NUMBERS
        settings = replace(settings, input=InputKind.STDIN, compare=compare)
    if is_exact:
        return settings
    if tolerance:
        return replace(settings, tolerance=tolerance)
    rounding = _rounding(outputs.places or 0)
    return replace(settings, absolute_tolerance=rounding, relative_tolerance=FLOAT_ERROR)


def _rounding(places: int) -> float:
    """One decimal place is taken to be exact, a few to be rounded, and more perhaps to be cut."""
    if places <= 1:
        return FLOAT_ERROR
    return float(f"5e-{places + 1}" if places < 4 else f"1e-{places}")


def _suits_stdin(arguments: list[object]) -> bool:
    """Whether a function gets the same arguments back from lines of text."""
    try:
        line = for_function(InputKind.STDIN, _lines(arguments))
        return line == f"{dump_json(arguments)}\n".encode()
    except ValueError:
        return False


def _lines(arguments: list[object]) -> str:
    return "".join(f"{as_line(argument)}\n" for argument in arguments)


def _case(settings: Settings, name: str, row: Row, arguments: list[object], value: object) -> Case:
    if settings.input is InputKind.FUNCTION:
        given = dump_json(arguments)
    else:
        given = row.given if settings.input is InputKind.ARGS else _lines(arguments)
    if takes_values(settings) or settings.compare is Comparison.TRUTHY:
        wanted = dump_json(value)
    else:
        wanted = value if isinstance(value, str) else row.wanted
    try:
        (given + wanted).encode()
    except UnicodeEncodeError:
        raise BlockError(row.line, "a string holds half of a surrogate pair") from None
    return replace(text_case(name, given, wanted), note=row.note)


def _remark(settings: Settings, row: Row, arguments: list[object], outputs: Outputs) -> str:
    def short(text: str) -> str:
        return text if len(text) <= SHOWN_CHARS else f"{text[:SHOWN_CHARS]}..."

    value = outputs.values[0]
    answer = ("truthy" if value else "falsy") if outputs.is_truthy else short(dump_json(value))
    call = f"f({short(dump_json(arguments)[1:-1])})"
    remark = f"line {row.line} is read as {call} -> {answer}"
    if settings.tolerances:
        remark += f"\nnumbers may be off by {settings.tolerances[0]:g}; --tolerance sets that"
    return remark
