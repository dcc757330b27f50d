"""Write every bundled skin's pictures, and the sounds. The skin.toml files are written by hand."""

from pathlib import Path

from . import classic, garden, lighthouse, modern, sounds, themes


def main() -> None:
    skins = {
        "light": modern.draw(themes.LIGHT),
        "dark": modern.draw(themes.DARK),
        "high-contrast": modern.draw(themes.HIGH_CONTRAST),
        "classic": classic.draw(),
        "garden": garden.draw(),
        "lighthouse": lighthouse.draw(),
    }
    for skin, drawings in skins.items():
        for name, drawing in drawings.items():
            path, picture = Path(__file__).parents[1] / skin / name, drawing.finish()
            if name == "whole-board":
                picture.convert("RGB").save(path.with_suffix(".jpg"), quality=88, subsampling=0)
            else:
                picture.save(path.with_suffix(".png"), optimize=True)
    sounds.write(Path(__file__).parents[1] / "_sounds")


main()
