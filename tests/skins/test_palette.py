import pytest
from hypothesis import given
from hypothesis import strategies as st

from sweeper.skins.find import bundled_path
from sweeper.skins.library import open_skin
from sweeper.skins.palette import Palette, contrast, derive_palette, is_dark

LIGHT, DARK = (open_skin(bundled_path(name), None).palette for name in ("light", "dark"))
COLOURS = st.binary(min_size=3, max_size=3).map(lambda channels: "#" + channels.hex())


def test_contrast_is_that_of_wcag():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.005)


@given(st.sampled_from([LIGHT, DARK]), st.dictionaries(st.sampled_from(Palette._fields), COLOURS))
def test_any_choice_of_colours_stays_readable(base, chosen):
    palette = derive_palette(base, chosen)
    assert palette.window == chosen.get("window", palette.window)
    for name in ("text", "muted", "accent", "good", "warning", "bad"):
        for ground in (palette.window, palette.panel):
            assert contrast(getattr(palette, name), ground) >= (3 if name in chosen else 4.5)
    assert contrast(palette.on_accent, palette.accent) >= (3 if "on_accent" in chosen else 4.5)


def test_readable_choices_are_kept_and_the_rest_inherited():
    assert derive_palette(LIGHT, DARK._asdict()) == DARK
    assert derive_palette(LIGHT, {"accent": "#800080"}) == LIGHT._replace(accent="#800080")


def test_a_dark_panel_alone_makes_a_dark_window():
    palette = derive_palette(LIGHT, {"panel": "#202020"})
    assert palette.panel == "#202020"
    assert is_dark(palette.window)
