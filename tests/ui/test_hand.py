"""The screen driver itself, since every test of a screen trusts it."""

import flet as ft
import pytest

from tests.ui import quick_controls


@pytest.mark.parametrize("kind", quick_controls.KINDS)
def test_a_quick_control_is_the_same_as_flets_own(kind):
    class Own(kind):
        __init__ = kind.__init__.__wrapped__

    first = {ft.Icon: ft.Icons.ADD, ft.Text: "Hit", ft.Container: ft.Text(), ft.Semantics: None}
    made = [each(first.get(kind, []), key="a", visible=True, expand=2) for each in (kind, Own)]
    quick, own = (vars(control) | {"_i": "its own id"} for control in made)
    assert quick == own
    with pytest.raises(TypeError):
        kind(first.get(kind, []), colour="red")
