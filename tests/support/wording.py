"""Finds the texts in the source that a catalog has to translate."""

import ast
import builtins
from functools import cache
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2] / "sweeper"


@cache
def source_texts():
    """The files that use each text, by the text and its plural, which is "" if it has none.

    The command line speaks English only.
    """
    trees = {
        path: ast.parse(path.read_bytes())
        for path in sorted(SOURCE.rglob("*.py"))
        if path.parent.name != "cli"
    }
    markers = {"_", "later", *_refusals(trees.values())}
    texts = {}
    for path, tree in trees.items():
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.args:
                keys = []
                if call.func.id == "plural":
                    keys = zip(*(_literals(form, path) for form in call.args[1:3]), strict=True)
                elif call.func.id in markers:
                    keys = [(text, "") for text in _literals(call.args[0], path)]
                for key in keys:
                    texts.setdefault(key, set()).add(path.relative_to(SOURCE).as_posix())
    return texts


def _refusals(trees):
    classes = [n for tree in trees for n in ast.walk(tree) if isinstance(n, ast.ClassDef)]
    family = {"SweeperError"}
    for _generation in range(3):
        family |= {c.name for c in classes if any(getattr(b, "id", "") in family for b in c.bases)}
    assert not family & set(dir(builtins))
    return family


def _literals(node, path):
    assert not isinstance(node, ast.JoinedStr), f"{path}:{node.lineno}: an f-string has no key"
    if isinstance(node, ast.IfExp):
        return [*_literals(node.body, path), *_literals(node.orelse, path)]
    return [node.value] if isinstance(node, ast.Constant) else []
