"""A golfer's usual rewrites of statements, for tightened code."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from golfkit.squeezing.python.code import Code, Edits, is_simple


def semicolons(code: Code) -> Iterator[Edits]:
    """Each block of simple statements goes on its header's line, and other neighbours share one."""
    edits = Edits()
    for block in code.blocks():
        start = code.span(block[0])[0]
        if start and all(map(is_simple, block)):
            edits[len(code.source[:start].rstrip()), start] = b""
        for above, below in pairwise(block):
            if start and is_simple(above) and is_simple(below):
                edits[code.span(above)[1], code.span(below)[0]] = b";"
    yield edits


def bare_main(code: Code) -> Iterator[Edits]:
    match code.tree.body:
        case [*_, ast.If(ast.Compare(ast.Name("__name__")), body, []) as guard]:
            yield {code.span(guard): _dedented(code, body)}
        case [*_, ast.FunctionDef(name) as main, ast.Expr(ast.Call(ast.Name(called), [])) as call]:
            if name == called:
                yield {(code.span(main)[0], code.span(call)[1]): _dedented(code, main.body)}


def lambdas(code: Code) -> Iterator[Edits]:
    for node in code.nodes(ast.FunctionDef):
        match node:
            case ast.FunctionDef(name, given, [ast.Return(ast.expr() as value)], []):
                header = f"{name}=lambda {ast.unparse(given)}:(".encode()
                yield {code.span(node): header + code.text(value) + b")"}


def augmented(code: Code) -> Iterator[Edits]:
    for node in code.nodes(ast.Assign):
        match node:
            case ast.Assign([target], ast.BinOp(left, _, right)):
                if code.text(target) == code.text(left):
                    operator = code.source[code.span(left)[1] : code.span(right)[0]].strip(b"()")
                    pattern = b"%%s%s=(%%s)" % operator.replace(b"%", b"%%")
                    yield code.replacing(node, pattern, target, right)


def appending(code: Code) -> Iterator[Edits]:
    for node in code.nodes(ast.Expr):
        match node.value:
            case ast.Call(ast.Attribute(items, "append"), [item]):
                yield code.replacing(node, b"%s+=(%s),", items, item)
            case ast.Call(ast.Attribute(items, "extend"), [more]):
                yield code.replacing(node, b"%s+=(%s)", items, more)


def shared_constants(code: Code) -> Iterator[Edits]:
    for above, below in _neighbours(code):
        match above, below:
            case ast.Assign(value=ast.Constant() as first), ast.Assign(value=second):
                if code.text(first) == code.text(second):
                    yield {(code.span(first)[0], code.span(below)[0]): b""}


def inlining(code: Code) -> Iterator[Edits]:
    """A variable that is read once, by the next statement."""
    names = _names(code)
    for above, below in _neighbours(code):
        match above:
            case ast.Assign([ast.Name(name)], value) if len(names[name]) == 2:
                user = below.iter if isinstance(below, ast.For) else below
                is_once = is_simple(below) or user is not below
                if is_once and names[name][1] in ast.walk(user):
                    gone = {(code.span(above)[0], code.span(below)[0]): b""}
                    yield gone | code.replacing(names[name][1], b"(%s)", value)


def counted_loops(code: Code) -> Iterator[Edits]:
    names = _names(code)
    for loop in code.loops():
        match loop.target, loop.iter:
            case ast.Name(name), ast.Call(ast.Name("range"), [count]) if len(names[name]) == 1:
                yield code.replacing(loop.iter, b"[0]*(%s)", count)


def unused_imports(code: Code) -> Iterator[Edits]:
    names = _names(code)
    for above, below in _neighbours(code):
        if isinstance(above, ast.Import):
            bound = {alias.asname or alias.name.partition(".")[0] for alias in above.names}
            if not bound & names.keys():
                yield {(code.span(above)[0], code.span(below)[0]): b""}


def star_imports(code: Code) -> Iterator[Edits]:
    for node in code.tree.body:
        match node:
            case ast.ImportFrom(str(module), aliases) if not any(a.asname for a in aliases):
                yield code.replacing(node, b"from %s import*" % module.encode())
            case ast.Import([ast.alias(module, alias)]):
                edits = code.replacing(node, b"from %s import*" % module.encode())
                for use in code.nodes(ast.Attribute):
                    if code.text(use.value) == (alias or module).encode():
                        edits |= code.replacing(use, use.attr.encode())
                yield edits


def aliases(code: Code) -> Iterator[Edits]:
    for name, uses in _names(code).items():
        if hasattr(builtins, name) and all(isinstance(use.ctx, ast.Load) for use in uses):
            letter = code.unused_name().encode()
            edits = {code.span(use): letter for use in uses}
            yield edits | {(0, 0): b"%s=%s\n" % (letter, name.encode())}


def _names(code: Code) -> dict[str, list[ast.Name]]:
    names = defaultdict(list)
    for node in code.nodes(ast.Name):
        names[node.id].append(node)
    return names


def _neighbours(code: Code) -> Iterator[tuple[ast.stmt, ast.stmt]]:
    return (pair for block in code.blocks() for pair in pairwise(block))


def _dedented(code: Code, block: list[ast.stmt]) -> bytes:
    return code.source[code.span(block[0])[0] : code.span(block[-1])[1]].replace(b"\n ", b"\n")
