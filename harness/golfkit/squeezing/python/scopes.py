"""A program's variables, and which of them may not share a name."""

import ast
import builtins
import re
from dataclasses import dataclass, field

from golfkit.squeezing.python.code import Code

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
READS_NAMES = {"eval", "exec", "locals", "globals", "vars"}


@dataclass(eq=False)
class Variable:
    name: str
    is_fixed: bool = False
    places: list[int] = field(default_factory=list)
    rivals: set["Variable"] = field(default_factory=set)


@dataclass(eq=False)
class Scope:
    outer: "Scope | None" = None
    is_comprehension: bool = False
    variables: dict[str, Variable] = field(default_factory=dict)


class Scopes:
    """For tightened code. `at` gives the variable whose name starts at an offset.

    `reserved` names are used in ways that are not followed here, so no variable may take one.
    """

    def __init__(self, code: Code, function: str = "") -> None:
        self._code = code
        self._uses: list[tuple[Scope, str, int]] = []
        self.reserved = _reserved(code)
        top = Scope()
        self._visit(code.tree, top)
        for name, variable in top.variables.items():
            variable.is_fixed = name == function or hasattr(builtins, name)
        for scope, name, _ in self._uses:
            if not any(name in each.variables for each in _outwards(scope)):
                top.variables[name] = Variable(name, is_fixed=True)
        self.at = {place: self._resolve(scope, name, place) for scope, name, place in self._uses}

    def _resolve(self, scope: Scope, name: str, place: int) -> Variable:
        """It would be hidden by any variable of a scope between its use and its home."""
        passed = list[Variable]()
        for each in _outwards(scope):
            passed += each.variables.values()
            if name in each.variables:
                break
        variable = each.variables[name]
        variable.places.append(place)
        variable.is_fixed |= name in self.reserved
        for rival in passed:
            if rival is not variable:
                variable.rivals.add(rival)
                rival.rivals.add(variable)
        return variable

    def _visit(self, node: ast.AST, scope: Scope) -> None:
        inner = list(ast.iter_child_nodes(node))
        match node:
            case ast.JoinedStr():
                return
            case ast.Name():
                self._note(node, node.id, scope, None if type(node.ctx) is ast.Load else scope)
            case ast.NamedExpr():
                home = next(each for each in _outwards(scope) if not each.is_comprehension)
                self._note(node.target, node.target.id, scope, home)
                inner = [node.value]
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                self._visit_function(node, scope)
                return
            case _ if isinstance(node, COMPREHENSIONS):
                first = node.generators[0]
                self._visit(first.iter, scope)
                scope = Scope(scope, is_comprehension=True)
                inner = [first.target, *first.ifs, *(part for part in inner if part is not first)]
        for part in inner:
            self._visit(part, scope)

    def _visit_function(
        self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, scope: Scope
    ) -> None:
        inside, given = Scope(scope), node.args
        outside = [*given.defaults, *given.kw_defaults]
        for one in (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg):
            if one:
                self._note(one, one.arg, inside, inside)
                outside.append(one.annotation)
        if not isinstance(node, ast.Lambda):
            outside += [*node.decorator_list, node.returns]
            place = self._code.source.index(b"def ", self._code.span(node)[0]) + len("def ")
            scope.variables.setdefault(node.name, Variable(node.name))
            self._uses.append((scope, node.name, place))
        for part in filter(None, outside):
            self._visit(part, scope)
        for statement in node.body if isinstance(node.body, list) else [node.body]:
            self._visit(statement, inside)

    def _note(self, node: ast.AST, name: str, scope: Scope, home: Scope | None) -> None:
        if home:
            home.variables.setdefault(name, Variable(name))
        self._uses.append((scope, name, self._code.span(node)[0]))


def _outwards(scope: Scope) -> list[Scope]:
    return [scope, *(_outwards(scope.outer) if scope.outer else ())]


def _reserved(code: Code) -> set[str]:
    names = set[str]()
    reads_names = any(name.id in READS_NAMES for name in code.nodes(ast.Name))
    for node in ast.walk(code.tree):
        match node:
            case ast.JoinedStr() | ast.ClassDef() | ast.pattern():
                names.update(re.findall(r"\w+", ast.unparse(node)))
            case ast.Constant(str() | bytes() as text) if reads_names:
                names.update(re.findall(r"[^\W\d]\w*", re.sub(r"\\.", " ", repr(text))))
            case ast.Global(listed) | ast.Nonlocal(listed):
                names.update(listed)
            case ast.alias(name, alias):
                names.add(alias or name.partition(".")[0])
            case ast.keyword(str(name)) | ast.ExceptHandler(name=str(name)):
                names.add(name)
            case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name) if not name.isascii():
                names.add(name)
    return names
