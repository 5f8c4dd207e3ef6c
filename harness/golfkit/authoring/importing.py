"""Making a hole from outside files, or adding their cases to one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path

from golfkit.authoring.importers.problem import Problem, notices
from golfkit.authoring.importers.source import read_problem
from golfkit.authoring.scaffolding import hole_files, one_line, require_own_reference, write_hole
from golfkit.model.errors import GolfError
from golfkit.model.holes import KIB, MIB, Case, Comparison, InputKind, Origin, Settings
from golfkit.rules.compare import matches
from golfkit.rules.inputs import validate
from golfkit.support.files import MAX_FILE_BYTES, locked, read_text, replace_file
from golfkit.workspace.casefile import format_case_file, format_cases, parse_case_file
from golfkit.workspace.hole import Hole
from golfkit.workspace.names import hole_name
from golfkit.workspace.settings import OUTPUT_KIB
from golfkit.workspace.workspace import Workspace

MAX_CASES = 250_000
# A right answer can be longer than the published one: by its spacing, or its decimals.
OUTPUT_HEADROOM = 4
FEWER = "take fewer with --first N"


@dataclass(frozen=True)
class Import:
    """`added` and `total` count published cases."""

    added: int
    total: int
    is_new_hole: bool = False


def import_hole(
    workspace: Workspace,
    name: str,
    source: Path,
    *,
    first: int | None = None,
    replace_cases: bool = False,
    title: str = "",
    credit: str = "",
    url: str = "",
) -> Import:
    """Of a hole that exists, only `published.toml` changes. On any error, nothing does."""
    layout = workspace.layout
    hole_name(name)
    layout.require_writable()
    problem = read_problem(source)
    cases = _within_limits(islice(problem.cases, first), source)
    stated = problem.settings
    settings = replace(
        stated,
        title=one_line(title or stated.title) or name,
        credit=one_line(credit or stated.credit or source.resolve().name),
        url=one_line(url or stated.url),
    )
    problem = replace(problem, settings=settings)
    with locked(layout.all_cases):
        if not layout.settings(name).exists():
            return _create(workspace, name, problem, cases, source)
        if title or url:
            notices.warning("%s is kept; change the title or URL there", layout.settings(name))
        return _update(workspace.hole(name), settings, cases, source, replace_cases)


def _within_limits(found: Iterable[Case], source: Path) -> list[Case]:
    cases, size = [], 0
    for case in found:
        cases.append(case)
        _require_room(size := size + len(case.input) + len(case.output), source)
        if len(cases) > MAX_CASES:
            raise GolfError(f"{source} is over the limit of {MAX_CASES:,} cases; {FEWER}")
    if not cases:
        hint = "; a case is NAME.in with NAME.out or NAME.ans" if source.is_dir() else ""
        raise GolfError(f"{source} has no cases{hint}")
    return cases


def _require_room(size: int, source: Path) -> None:
    if size > MAX_FILE_BYTES:
        limit = f"the limit of {MAX_FILE_BYTES // MIB} MiB for a case file"
        raise GolfError(f"{source}: the cases are over {limit}; {FEWER}")


def _create(
    workspace: Workspace, name: str, problem: Problem, cases: list[Case], source: Path
) -> Import:
    layout, settings = workspace.layout, problem.settings
    require_own_reference(workspace, name, may_exist=True)
    if strays := sorted(layout.cases(name).glob("*.toml")):
        raise GolfError(f"{strays[0]} has no hole.toml beside it; restore that, or move this away")
    needed = OUTPUT_HEADROOM * max(len(case.output.encode()) for case in cases) // KIB + 1
    output_kib = min(max(settings.limits.output_kib, needed), OUTPUT_KIB[1])
    settings = replace(settings, limits=replace(settings.limits, output_kib=output_kib))
    cases = _named_apart(cases, [])
    _require_passable(settings, cases, [], source)
    data = format_case_file(cases, settings.credit).encode()
    _require_room(len(data), source)
    files = hole_files(layout, name, settings, problem.task, example=cases[0])
    write_hole(layout, name, {layout.case_file(name, Origin.PUBLISHED): data} | files)
    return Import(len(cases), len(cases), is_new_hole=True)


def _update(
    hole: Hole, imported: Settings, cases: list[Case], source: Path, replace_cases: bool
) -> Import:
    path, kind = hole.layout.case_file(hole.name, Origin.PUBLISHED), hole.settings.input
    if (kind is InputKind.FUNCTION) != (imported.input is InputKind.FUNCTION):
        raise GolfError(
            f"{source} has {imported.input} cases, but {hole.name} is a {kind} hole; "
            "import it under another name"
        )
    others = hole.case_set([Origin.GOLDEN, Origin.FOUND]).in_file_order
    if replace_cases or not path.exists():
        head, kept = format_case_file((), imported.credit), []
    else:
        published = hole.case_set([Origin.PUBLISHED]).file(Origin.PUBLISHED)
        head, kept = read_text(path).rstrip("\n") + "\n", list(published.cases)
        known = {(case.input, case.output) for case in kept}
        note = f"from {imported.credit}" if imported.credit != published.source else ""
        cases = [replace(c, note=note) for c in cases if (c.input, c.output) not in known]
    cases = _named_apart(cases, kept)
    _require_passable(hole.settings, cases, kept + others, source)
    if cases:
        data = (head + format_cases(cases)).encode()
        _require_room(len(data), source)
        if kept:  # TOML allows no more tables after `cases = {...}`.
            parse_case_file((head + format_cases(cases[:1])).encode(), path, Origin.PUBLISHED)
        replace_file(path, data)
    return Import(len(cases), len(kept) + len(cases))


def _named_apart(cases: Iterable[Case], kept: Iterable[Case]) -> list[Case]:
    taken, named = {case.name for case in kept}, []
    for case in cases:
        name = stem = one_line(case.name) or "case"
        numbers = count(2)
        while name in taken:
            name = f"{stem}-{next(numbers)}"
        taken.add(name)
        named.append(case if name == case.name else replace(case, name=name))
    return named


def _require_passable(
    settings: Settings, cases: Sequence[Case], stored: Sequence[Case], source: Path
) -> None:
    by_input = {case.input: case for case in stored}
    for case in cases:
        try:
            validate(settings, case)
        except ValueError as error:
            raise GolfError(f"{source}, case {case.name}: {error}") from error
        other = by_input.setdefault(case.input, case)
        if settings.compare is Comparison.CHECKER or other is case:
            continue
        if not matches(settings, other.output.encode(), case.output.encode()):
            if other not in stored:
                name, remedy = other.name, "correct or remove one"
            elif other.origin is Origin.PUBLISHED:
                name, remedy = other.label, "pass --replace to keep the source's cases alone"
            else:
                name, remedy = other.label, "correct the source, or the reference and its cases"
            raise GolfError(
                f"{source}: case {case.name} has the input of {name} but another output, "
                f"so no entry could pass; {remedy}"
            )
