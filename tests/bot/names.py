"""`uv run python -m tests.bot.names`: print the public names of `rules` and `bot` that no frozen list has yet."""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path

RELEASED = [
    line
    for file in sorted(Path(__file__).with_name("frozen").glob("names-*.txt"))
    for line in file.read_text(encoding="utf-8").splitlines()
]


def _spelled(parameter):
    stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
    return stars + parameter.name + ("" if parameter.default is parameter.empty else "=")


def _parameters(found):
    if inspect.isclass(found) and "__init__" not in vars(found):
        return ""
    return f"({', '.join(_spelled(p) for p in inspect.signature(found).parameters.values() if p.name != 'self')})"


def _defined_in(body, owner):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) and not node.name.startswith("_"):
            found = getattr(owner, node.name)
            is_protocol = getattr(found, "_is_protocol", False)
            yield node.name + (_parameters(found) if callable(found) and not is_protocol else "")
            if isinstance(node, ast.ClassDef):
                yield from (f"{node.name}.{member}" for member in _defined_in(node.body, found))
        elif isinstance(node, ast.Assign | ast.AnnAssign) and inspect.ismodule(owner):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            # A single letter is a type variable.
            yield from (n.id for n in ast.walk(target) if isinstance(n, ast.Name) and re.match("[A-Z].", n.id))


def public_names():
    """Constants, functions, classes and methods, each as `module:name(needed, optional=)`."""
    for file in sorted(file for package in ("bot", "rules") for file in Path(package).rglob("*.py")):
        if "migrations" not in file.parts and file.stem != "__main__":
            module = ".".join(file.with_suffix("").parts).removesuffix(".__init__")
            body = ast.parse(file.read_text(encoding="utf-8")).body
            yield from (f"{module}:{name}" for name in _defined_in(body, import_module(module)))


if __name__ == "__main__":
    print("\n".join(name for name in public_names() if name not in RELEASED))
