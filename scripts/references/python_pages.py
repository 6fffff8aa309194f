"""Writes the reference of the threepp package from its source, which it reads and does not run."""

import ast
import json
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

CHECKED_BY = {"real": "float", "flag": "bool"}


@dataclass
class Declaration:
    module: str
    node: ast.stmt
    doc: str


type Scope = dict[str, list[Declaration]]


def bound_name(node: ast.stmt) -> str | None:
    match node:
        case ast.ClassDef(name=name) | ast.FunctionDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
        case ast.Assign(targets=[ast.Attribute(value=ast.Name(id="self"), attr=name)]):
            return name
        case ast.AnnAssign(target=ast.Attribute(value=ast.Name(id="self"), attr=name)):
            return name
        case _:
            return None


def doc_of(node: ast.stmt, following: ast.stmt | None) -> str:
    match node, following:
        case (ast.ClassDef() | ast.FunctionDef()) as definition, _:
            return ast.get_docstring(definition) or ""
        case _, ast.Expr(value=ast.Constant(value=str(text))):
            return text
        case _:
            return ""


def scope_of(module: str, body: list[ast.stmt]) -> Scope:
    scope: Scope = {}
    for node, following in zip_longest(body, body[1:]):
        if node and (name := bound_name(node)):
            scope.setdefault(name, []).append(Declaration(module, node, doc_of(node, following)))
    return scope


def origin_of(module: str, node: ast.ImportFrom) -> str | None:
    """The path in the package of the module that an import names. `None` if it is outside the package."""
    path = (node.module or "").replace(".", "/")
    if node.level:
        return path and posixpath.join(posixpath.dirname(module), path)
    return path.removeprefix("threepp/") if path.startswith("threepp/") else None


def marks(node: ast.stmt) -> list[str]:
    return [ast.unparse(mark) for mark in node.decorator_list] if isinstance(node, ast.FunctionDef) else []


def parameters(node: ast.FunctionDef) -> str:
    text = ast.unparse(node.args)
    first, _, rest = text.partition(", ")
    return rest.removeprefix("/, ") if first in ("self", "cls") else text


def signature(name: str, node: ast.FunctionDef) -> str:
    return f"{name}({parameters(node)}) -> {ast.unparse(node.returns) if node.returns else None}".removesuffix(" -> None")


def row(forms: list[str], doc: str) -> str:
    cells = ("<br>".join(f"`{form}`" for form in forms), " ".join(doc.split()))
    return f"| {' | '.join(cell.replace('|', '\\|') for cell in cells)} |"


def table(rows: list[str]) -> list[str]:
    return ["", "| Name | Meaning |", "|---|---|", *rows] if rows else []


class Package:
    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        self.trees = {file.removesuffix(".py"): ast.parse(text) for file, text in sources.items()}
        self.scopes = {module: scope_of(module, tree.body) for module, tree in self.trees.items()}

    def imports(self, module: str) -> Iterator[tuple[str, str]]:
        """Each name that a module takes from the package, with the module that it comes from."""
        for node in self.trees[module].body:
            if isinstance(node, ast.ImportFrom) and (origin := origin_of(module, node)):
                for alias in node.names:
                    yield alias.name, origin

    def find(self, module: str, name: str) -> list[Declaration]:
        origin = dict(self.imports(module)).get(name)
        return self.scopes[module].get(name) or (self.find(origin, name) if origin else [])

    def constant(self, module: str, name: str) -> str:
        match self.find(module, name):
            case [Declaration(module=home, node=ast.Assign(value=value))]:
                return ast.get_source_segment(self.sources[f"{home}.py"], value) or name
            case _:
                return name

    def signatures(self, name: str, declarations: list[Declaration]) -> list[str]:
        """With the value of each default that is a private constant."""
        overloads = [it for it in declarations if "overload" in marks(it.node)]
        return [
            re.sub(r"(?<==)_[A-Z_]+", lambda found: self.constant(it.module, found[0]), signature(name, it.node))
            for it in overloads or declarations
            if isinstance(it.node, ast.FunctionDef)
        ]

    def attribute_type(self, it: Declaration) -> str:
        match it.node:
            case ast.AnnAssign(annotation=annotation):
                return self.held_by(it.module, annotation)
            case ast.Assign(value=ast.Call(func=ast.Name(id="Choice"), args=[kind])):
                return ast.unparse(kind)
            case ast.Assign(value=ast.Call(func=ast.Name(id="Slot"), args=[kind])):
                return f"{ast.unparse(kind)} | None"
            case ast.Assign(value=ast.Call(func=ast.Name(id="Undrawn"), args=[check, _])):
                return CHECKED_BY.get(ast.unparse(check), "")
            case ast.Assign(value=ast.Call(func=ast.Name(id=kind))) if self.find(it.module, kind)[:1]:
                return self.held_by(it.module, ast.Name(kind)) if kind[0].isupper() else ""
            case ast.Assign(value=ast.Call(func=ast.Subscript() as field)):
                return self.held_by(it.module, field)
            case _:
                return ""

    def held_by(self, module: str, kind: ast.expr) -> str:
        """A descriptor stands for the type that reading it gives."""
        match kind:
            case ast.Subscript(value=ast.Name(id="Field" | "Undrawn"), slice=held):
                return ast.unparse(held.elts[0] if isinstance(held, ast.Tuple) else held)
            case ast.Name(id=name):
                for it in self.find(module, name):
                    if it.module == "_fields" and isinstance(it.node, ast.ClassDef) and it.node.bases:
                        return self.held_by(it.module, it.node.bases[0])
                return name
            case _:
                return ast.unparse(kind)

    def member_row(self, name: str, declarations: list[Declaration]) -> str:
        first = declarations[0]
        doc = next((it.doc for it in declarations if it.doc), "")
        if not isinstance(first.node, ast.FunctionDef):
            kind = self.attribute_type(first)
            if kind.startswith("Final["):
                return row([f"{name}: {kind[len("Final[") : -1]}"], f"{doc} Read-only.")
            return row([f"{name}: {kind}" if kind else name], doc)
        if "property" in marks(first.node) and first.node.returns:
            note = "" if len(declarations) > 1 else "Read-only."
            return row([f"{name}: {ast.unparse(first.node.returns).strip("'")}"], f"{doc} {note}")
        return row(self.signatures(name, declarations), doc)

    def members(self, module: str, node: ast.ClassDef, public: set[str]) -> tuple[Scope, list[str]]:
        """A class's members with those of its hidden bases, and the public classes that it extends."""
        scope: Scope = {}
        bases: list[str] = []
        for base in map(ast.unparse, node.bases):
            for it in self.find(module, base):
                if base in public:
                    bases.append(base)
                elif isinstance(it.node, ast.ClassDef):
                    inherited, above = self.members(it.module, it.node, public)
                    scope |= inherited
                    bases += above
        own = scope_of(module, node.body)
        for it in own.get("__init__", []):
            if isinstance(it.node, ast.FunctionDef):
                set_on_self = scope_of(module, it.node.body).items()
                scope |= {name: found for name, found in set_on_self if ast.unparse(found[0].node).startswith("self.")}
        return scope | own, list(dict.fromkeys(bases))

    def class_section(self, title: str, it: Declaration, node: ast.ClassDef, public: set[str]) -> list[str]:
        scope, bases = self.members(it.module, node, public)
        names = [name for name in scope if not name.startswith("_")]
        lines = ["", f"### {title}", "", " ".join(it.doc.split())]
        if any(ast.unparse(base).endswith("Enum") for base in node.bases):
            return [*lines, "", f"One of {', '.join(f'`{name}`' for name in names)}."]
        if bases:
            lines += ["", f"It has all that {' and '.join(f'[{base}](#threepp{base.lower()})' for base in bases)} has."]
        made = scope.get("__init__", [])
        # A class whose parameters start with an underscore is made only by the player.
        forms = [form for form in self.signatures(node.name, made) if "(_" not in form]
        making = [row(forms, made[-1].doc)] if forms else []
        return lines + table(making + [self.member_row(name, scope[name]) for name in names])

    def section(self, module: str, title: str) -> list[str]:
        public = {name for name, _ in self.imports("__init__")}
        found = {name: self.find(origin, name) for name, origin in sorted(self.imports(module))}
        loose = [self.member_row(name, its) for name, its in found.items() if not isinstance(its[0].node, ast.ClassDef)]
        lines = ["", f"## {title}", *table(loose)]
        for name, (it, *_) in found.items():
            if isinstance(it.node, ast.ClassDef):
                lines += self.class_section(f"{title}.{name}", it, it.node, public)
        return lines


def page(sources_json: str) -> str:
    package = Package(json.loads(sources_json))
    return "\n".join(package.section("editor", "threepp.editor") + package.section("__init__", "threepp"))
