"""The names of `load` under the module name that the window still imports."""

from sweeper.skins.load import Bitmap, Group, Sprites, load_sprites, resized, stamp

__all__ = ["Bitmap", "Group", "Sprites", "load_sprites", "resized", "stamp"]
