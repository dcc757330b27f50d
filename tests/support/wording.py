"""Finds the texts in the source that a catalog has to translate."""

import ast
import builtins
from pathlib import Path

import sweeper

SOURCE = Path(sweeper.__file__).parent


def source_texts():
    """Each text, with the files that use it. The command line speaks English only."""
    trees = {
        path: ast.parse(path.read_bytes())
        for path in sorted(SOURCE.rglob("*.py"))
        if path.parent.name != "cli"
    }
    ours = _refusals(trees.values())
    texts = {}
    for path, tree in trees.items():
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
                name = call.func.id
                place = 2 if name == "plural" else 0 if name in ("_", "later", *ours) else None
                if place is not None and place < len(call.args):
                    for text in _literals(call.args[place], path):
                        texts.setdefault(text, set()).add(path.relative_to(SOURCE).as_posix())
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
