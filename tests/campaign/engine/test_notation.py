import pytest

from campaign.engine.expressions.notation import notation
from campaign.engine.expressions.parsing import Expression

KNOWN = {"hero": True, "henchman": False, "price": 20, "penalty": -2, "one": 1}


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("D6", "D6"),
        ("50+3D6x5", "50+3D6x5"),
        ("D6+hero", "D6+1"),
        ("D6+henchman", "D6"),
        ("henchman + 2D6", "2D6"),
        ("D6 + penalty", "D6-2"),
        ("D6 - penalty", "D6+2"),
        ("D6 + (2 if hero else 0)", "D6+2"),
        ("-(price + D6)", "-(20+D6)"),
        ("-(henchman + D6)", "-D6"),
        ("(D3 + hero) * price", "(D3+1)×20"),
        ("D3x10 * one", "D3×10"),
        ("2D6 // 2", "2D6÷2"),
        ("max(1, D6 - price)", "D6"),
        ("D6 if hero else 2D3", "D6 and 2D3"),
    ],
)
def test_a_roll_is_shown_as_dice_and_numbers(written, shown):
    assert notation(Expression(written), KNOWN.__getitem__) == shown
