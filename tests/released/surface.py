"""Lists a checkout's names without a leading underscore, read from its source. At a release, add
them to surface.txt."""

import ast
import inspect
from pathlib import Path


def surface(root):
    """`module`, `module:name`, `module:Class.name` and `module:function(arguments)`."""
    for top in (root / "firmware/rps", root / "host_sim"):
        for path in sorted(top.rglob("*.py")):
            module = ".".join(path.relative_to(top.parent).with_suffix("").parts)
            if "._" not in module.removesuffix(".__init__"):
                module = module.removesuffix(".__init__")
                yield module
                yield from (f"{module}:{name}" for name in _names(ast.parse(path.read_bytes())))


def _names(scope):
    for node in scope.body:
        if isinstance(node, ast.FunctionDef) and (node.name[0] != "_" or node.name == "__init__"):
            for argument in ast.walk(node.args):
                argument.annotation = None
            yield f"{node.name}({ast.unparse(node.args)})"
        elif isinstance(node, ast.ClassDef) and node.name[0] != "_":
            yield node.name
            fields = {part.attr for part in ast.walk(node) if _sets_a_field(part)}
            yield from (f"{node.name}.{name}" for name in [*_names(node), *sorted(fields)])
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for part in ast.walk(node.targets[0] if isinstance(node, ast.Assign) else node.target):
                if isinstance(part, ast.Name) and part.id[0] != "_" and part.id != "TYPE_CHECKING":
                    yield part.id


def fields_of(kind):
    """The public fields that a class, or one of its bases, sets."""
    ours = [one for one in kind.__mro__ if one.__module__.startswith(("rps", "host_sim"))]
    trees = [ast.parse(inspect.getsource(one)) for one in ours]
    stored = {node.attr for tree in trees for node in ast.walk(tree) if _sets_a_field(node)}
    return stored | set(getattr(kind, "__annotations__", ()))


def _sets_a_field(node):
    stored = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
    return stored and ast.unparse(node.value) == "self" and node.attr[0] != "_"


if __name__ == "__main__":
    print(*surface(Path.cwd()), sep="\n")
