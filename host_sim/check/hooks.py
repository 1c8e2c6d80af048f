"""Rewrites a file, so that its attributes, slices and calls pass the hooks in pico_world.py
first."""

import ast


def add_hooks(tree: ast.Module) -> ast.Module:
    """Rewrite a syntax tree in place so that PicoWorld sees its attributes, slices and calls, and
    return it."""
    _Hooks().visit(tree)
    return ast.fix_missing_locations(tree)


def _hook(name: str, *values: ast.expr | str | int) -> ast.Call:
    """Return the syntax tree of a call of that hook, with those arguments."""
    given = [one if isinstance(one, ast.expr) else ast.Constant(one) for one in values]
    call = ast.Call(ast.Name(name, ast.Load()), given, [])
    return ast.copy_location(call, given[0]) if given else call


class _Hooks(ast.NodeTransformer):
    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        """Pass the object of `x.name` through a hook, if the name is set, or is public and is
        read."""
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Store):
            node.value = _hook("__settable__", node.value, node.attr)
        elif isinstance(node.ctx, ast.Load) and not node.attr.startswith("_"):
            node.value = _hook("__attribute__", node.value, node.attr)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        """Pass the object of a slice through a hook, if the slice has a constant step other than
        1."""
        self.generic_visit(node)
        step = getattr(node.slice, "step", None)
        if isinstance(step, ast.UnaryOp | ast.Constant) and ast.unparse(step) not in ("1", "None"):
            node.value = _hook("__stepped__", node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """Pass a function through a hook, if it is `deque` or is called with keywords."""
        plain = not any(isinstance(one, ast.Starred) for one in node.args)
        suspect = node.keywords or ast.unparse(node.func).endswith("deque")
        self.generic_visit(node)
        if plain and suspect:
            keywords = [keyword.arg or "" for keyword in node.keywords]
            node.func = _hook("__called__", node.func, len(node.args), *keywords)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """Begin each function that calls itself with a hook that measures the depth of calls."""
        calls = [one.func for one in ast.walk(node) if isinstance(one, ast.Call)]
        recursive = any(ast.unparse(call).rpartition(".")[2] == node.name for call in calls)
        self.generic_visit(node)
        if recursive:
            node.body.insert(0, ast.copy_location(ast.Expr(_hook("__entered__")), node))
        return node

    def visit_Match(self, node: ast.Match) -> ast.AST:
        return node  # a pattern must stay as it is, and the compiler has refused it anyway
