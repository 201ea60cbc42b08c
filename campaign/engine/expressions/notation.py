"""A roll as the player throws it: `D6+warrior.hero` is D6+1 for a Hero, and D6 for anyone else."""

import ast

from campaign.engine.dice import term_name
from campaign.engine.expressions.evaluating import Names
from campaign.engine.expressions.parsing import Expression
from campaign.engine.expressions.values import whole

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "×", ast.FloorDiv: "÷"}


def notation(roll: Expression, names: Names) -> str:
    """Dice and numbers only. Where that cannot say what is done with the dice, it is the dice alone."""
    dice = {term_name(place): str(term) for place, term in enumerate(roll.terms)}
    if all(node.id in dice for node in ast.walk(roll.tree) if isinstance(node, ast.Name)) and _adds_up(roll.tree):
        return roll.text

    def written(node: ast.expr, inner: bool = False) -> str | None:
        if not any(isinstance(each, ast.Name) and each.id in dice for each in ast.walk(node)):
            return str(whole(Expression(ast.unparse(node)).evaluate(names), roll))
        match node:
            case ast.Name(id=name):
                return dice[name]
            case ast.UnaryOp(op=ast.USub(), operand=operand) if lost := written(operand, True):
                return f"-{lost}"
            case ast.BinOp(left=left, op=op, right=right) if sign := _SIGNS.get(type(op)):
                first, second = written(left, sign in "×÷"), written(right, sign != "+")
                if not (first and second):
                    return None
                if second == ("0" if sign in "+-" else "1"):
                    return written(left, inner)
                if first == "0" and sign == "+":
                    return written(right, inner)
                text = f"{first}{sign}{second}".replace("+-", "-").replace("--", "+")
                return f"({text})" if inner else text
        return None

    return written(roll.tree) or " and ".join(dice.values())


def _adds_up(tree: ast.expr) -> bool:
    plain = ast.Name | ast.Constant | ast.UnaryOp | ast.USub | ast.BinOp | ast.Add | ast.Sub | ast.Load
    return all(isinstance(node, plain) for node in ast.walk(tree))
