"""A golfer's usual rewrites of expressions. Parentheses that prove idle are taken out later."""

import ast
import re
from collections.abc import Iterator

from golfkit.squeezing.python.code import Code, Edits

BRANCHES = (ast.If, ast.While, ast.IfExp)
DISPLAYS = {"list": b"[*(%s)]", "set": b"{*(%s)}", "tuple": b"(*(%s),)"}


def complements(code: Code) -> Iterator[Edits]:
    for node in code.nodes(ast.BinOp):
        match node:
            case ast.BinOp(ast.UnaryOp(ast.USub(), n), ast.Sub(), ast.Constant(1)):
                yield code.replacing(node, b"(~(%s))", n)
            case ast.BinOp(ast.BinOp(a, ast.Sub(), b), ast.Sub(), ast.Constant(1)):
                yield code.replacing(node, b"((%s)+~(%s))", a, b)
            case ast.BinOp(n, ast.Add(), ast.Constant(1)):
                yield code.replacing(node, b"(-~(%s))", n)
            case ast.BinOp(ast.Constant(1), ast.Add(), n):
                yield code.replacing(node, b"(-~(%s))", n)
            case ast.BinOp(n, ast.Sub(), ast.Constant(1)):
                yield code.replacing(node, b"(~-(%s))", n)


def unpacking(code: Code) -> Iterator[Edits]:
    for node in code.nodes(ast.Call):
        match node:
            case ast.Call(ast.Name(name), [items], []) if name in DISPLAYS:
                yield code.replacing(node, DISPLAYS[name], items)


def print_star(code: Code) -> Iterator[Edits]:
    for node in code.nodes(ast.Call):
        match node:
            case ast.Call(
                ast.Name("print"), [ast.Call(ast.Attribute(ast.Constant(" "), "join"), [words])], []
            ):
                match words:
                    case ast.Call(ast.Name("map"), [ast.Name("str"), items]):
                        words = items
                yield code.replacing(node, b"print(*(%s))", words)


def short_numbers(code: Code) -> Iterator[Edits]:
    for node in code.nodes(ast.Constant):
        if isinstance(node.value, bool):
            yield code.replacing(node, b" %d " % node.value)
        elif isinstance(node.value, float) and re.fullmatch(rb"0\.\d+|\d+\.0", code.text(node)):
            yield code.replacing(node, b" %s " % code.text(node).strip(b"0"))
        elif isinstance(node.value, int) and re.fullmatch(rb"10{5,}", code.text(node)):
            yield code.replacing(node, b"(10**%d)" % (len(code.text(node)) - 1))


def implied_zeros(code: Code) -> Iterator[Edits]:
    for node in code.nodes(ast.expr):
        match node:
            case ast.Call(ast.Name("range"), [ast.Constant(0), stop]):
                yield code.replacing(node, b"range(%s)", stop)
            case ast.Slice(ast.Constant(0) as start):
                yield code.replacing(start, b"")


def strict_comparisons(code: Code) -> Iterator[Edits]:
    for node in code.nodes(ast.Compare):
        match node:
            case ast.Compare(a, [ast.GtE()], [ast.Constant(int(n))]):
                yield code.replacing(node, b"((%%s)>%d)" % (n - 1), a)
            case ast.Compare(a, [ast.LtE()], [ast.Constant(int(n))]):
                yield code.replacing(node, b"((%%s)<%d)" % (n + 1), a)
            case ast.Compare(a, [ast.Eq()], [ast.Constant(0)]) if _is_never_negative(a):
                yield code.replacing(node, b"((%s)<1)", a)


def bare_tests(code: Code) -> Iterator[Edits]:
    tests = [node.test for node in code.nodes(ast.AST) if isinstance(node, BRANCHES)]
    tests += [test for node in code.nodes(ast.comprehension) for test in node.ifs]
    for test in tests:
        match test:
            case ast.Compare(
                ast.Call(ast.Name("len"), [a]), [ast.Gt() | ast.NotEq()], [ast.Constant(0)]
            ):
                yield code.replacing(test, b"(%s)", a)
            case ast.Compare(a, [ast.NotEq()], [ast.Constant(0)]):
                yield code.replacing(test, b"(%s)", a)
            case ast.Compare(a, [ast.NotEq()], [ast.Constant(int()) as b]):
                yield code.replacing(test, b"((%s)-%s)", a, b)


def chained_comparisons(code: Code) -> Iterator[Edits]:
    for node in code.nodes(ast.BoolOp):
        match node:
            case ast.BoolOp(ast.And(), [ast.Compare() as first, ast.Compare() as second, *_]):
                last = first.comparators[-1]
                if code.text(last) == code.text(second.left):
                    yield {(code.span(last)[1], code.span(second.left)[1]): b""}


def indexed_choices(code: Code) -> Iterator[Edits]:
    for node in code.nodes(ast.IfExp):
        if isinstance(node.test, ast.Compare):
            yield code.replacing(node, b"[(%s),(%s)][%s]", node.orelse, node.body, node.test)


def stdin_as_file(code: Code) -> Iterator[Edits]:
    for node in code.nodes(ast.Attribute):
        if code.text(node) == b"sys.stdin":
            yield code.replacing(node, b"open(0)")


def _is_never_negative(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(op=ast.Mod() | ast.BitAnd()) | ast.Call(ast.Name("len" | "abs")):
            return True
    return False
