"""Write every bundled skin's pictures into its folder. The skin.toml files are written by hand."""

from pathlib import Path

from . import classic, modern, themes


def main() -> None:
    skins = {
        "light": modern.draw(themes.LIGHT),
        "dark": modern.draw(themes.DARK),
        "high-contrast": modern.draw(themes.HIGH_CONTRAST),
        "classic": classic.draw(),
    }
    for skin, drawings in skins.items():
        for name, drawing in drawings.items():
            drawing.finish().save(Path(__file__).parents[1] / skin / f"{name}.png", optimize=True)


main()
