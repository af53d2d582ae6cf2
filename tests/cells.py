"""Running a notebook's cells without a kernel."""

import ast


def results(cells, name):
    """Run each cell in one scope, and yield what it would show."""
    scope = {}
    for cell in cells:
        body = ast.parse(cell).body
        last = body.pop() if isinstance(body[-1], ast.Expr) else ast.parse("None").body[0]
        exec(compile(ast.Module(body, []), name, "exec"), scope)
        yield eval(compile(ast.Expression(last.value), name, "eval"), scope)
