"""What a statement reads and what it may change, worked out without running it.

In doubt, a statement is taken to change a name: running one too many only takes time.
"""

import ast
import dis
import inspect
from collections.abc import Iterator
from types import CodeType

from .statements import Statement

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# fmt: off
READ_ONLY_METHODS = {
    "all", "any", "argmax", "argmin", "astype", "copy", "count", "format", "get", "index", "items",
    "join", "keys", "max", "mean", "min", "round", "split", "std", "sum", "tolist", "values",
}
CHANGE_FIRST_ARGUMENT = {
    "at", "copyto", "fill_diagonal", "heapify", "heappop", "heappush", "insort", "next", "place",
    "put", "putmask", "setattr", "shuffle",
}
# fmt: on


class Effects:
    def __init__(self, statement: Statement) -> None:
        node = statement.node
        self.reads: set[str] = set()
        self.binds: set[str] = set()
        self.changes = _changed(list(_run_at_once(node)))
        self.calls = list(_calls(_run_at_once(node)))
        # The same for the functions that it defines, whenever they are called.
        self.reads_later: set[str] = set()
        self.binds_later: set[str] = set()
        self._scan(statement.code, later=False)
        inner = [x for f in _run_at_once(node) if isinstance(f, FUNCTIONS) for x in ast.walk(f)]
        changed = _changed(inner)
        self.changes_later = changed & self.reads_later
        self.changes_arguments = any(
            isinstance(x, ast.arg) and x.arg in changed - {"self"} for x in inner
        )
        self.is_definition = isinstance(node, DEFINITIONS)
        self.replaces = self.is_definition or isinstance(node, ast.Assign | ast.AnnAssign)
        self.is_blank = _has_gap(node)

    def _scan(self, code: CodeType, later: bool) -> None:
        """Bytecode gives names in the order of use, with local variables already set apart."""
        own = self.binds if code.co_name == "<module>" else set()
        for step in dis.get_instructions(code):
            if step.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
                if later:
                    self.reads_later.add(step.argval)
                elif step.argval not in own and step.argval not in self.binds:
                    self.reads.add(step.argval)
            elif step.opname == "STORE_NAME":
                own.add(step.argval)
            elif step.opname == "STORE_GLOBAL":
                (self.binds_later if later else self.binds).add(step.argval)
            elif isinstance(inner := step.argval, CodeType):
                is_function = inner.co_flags & inspect.CO_OPTIMIZED
                is_comprehension = inner.co_name.endswith(("comp>", "genexpr>"))
                self._scan(inner, later or bool(is_function and not is_comprehension))


def root(node: ast.AST | None) -> str:
    """The `a` of `a.b[c]`, or "" for anything that is not part of a variable."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Starred):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def aliases(node: ast.AST) -> Iterator[tuple[str, str]]:
    """(row, table) for `row = table[0]` and `for row in table`: changing one changes the other."""
    if isinstance(node, ast.Assign):
        values = node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
        targets = [name for target in node.targets for name in _names(target, ast.Store)]
        yield from ((target, root(value)) for target in targets for value in values)
    elif isinstance(node, ast.For | ast.comprehension):
        wholes = _names(node.iter, ast.Load)
        yield from ((part, whole) for part in _names(node.target, ast.Store) for whole in wholes)


def _names(node: ast.AST, use: type[ast.expr_context]) -> list[str]:
    return [x.id for x in ast.walk(node) if isinstance(x, ast.Name) and isinstance(x.ctx, use)]


def _run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, FUNCTIONS):
            waiting.extend(ast.iter_child_nodes(node))


def _calls(nodes: Iterator[ast.AST]) -> Iterator[tuple[str, set[str]]]:
    """Each function that is called, and the variables that it is given."""
    for x in nodes:
        if isinstance(x, ast.Call):
            yield root(x.func), {*map(root, x.args), *(root(k.value) for k in x.keywords)}
        elif isinstance(x, DEFINITIONS):
            yield from ((root(decorator), set()) for decorator in x.decorator_list)


def _changed(nodes: list[ast.AST]) -> set[str]:
    changed = set()
    for x in nodes:
        if isinstance(x, ast.Attribute | ast.Subscript) and not isinstance(x.ctx, ast.Load):
            changed.add(root(x))
        elif isinstance(x, ast.AugAssign):
            changed.add(root(x.target))
        elif isinstance(x, ast.Call):
            called = x.func.attr if isinstance(x.func, ast.Attribute) else root(x.func)
            if isinstance(x.func, ast.Attribute) and called not in READ_ONLY_METHODS:
                changed.add(root(x.func))
            if called in CHANGE_FIRST_ARGUMENT:
                changed.update(map(root, x.args[:1]))
            changed.update(root(k.value) for k in x.keywords if k.arg == "out")
    pairs = [pair for x in nodes for pair in aliases(x)]
    while wholes := {whole for part, whole in pairs if part in changed} - changed - {""}:
        changed |= wholes
    return changed - {""}


def _has_gap(node: ast.AST) -> bool:
    indices = {y for x in ast.walk(node) if isinstance(x, ast.Subscript) for y in ast.walk(x.slice)}
    dots = (x for x in ast.walk(node) if isinstance(x, ast.Constant) and x.value is ...)
    return any(x not in indices for x in dots)
