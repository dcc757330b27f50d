"""Checks the guesses that were made by name against the pictures.

Leaving a picture to the base skin does little harm. Taking a wrong one can spoil the board.
"""

import contextlib
from collections import Counter
from functools import reduce
from itertools import combinations
from statistics import median, mode

from PIL import Image, ImageChops

from sweeper.errors import SweeperError
from sweeper.skins import names
from sweeper.skins.drawing import centred
from sweeper.skins.files import File, Roles
from sweeper.skins.find import SkinError
from sweeper.skins.importer.sheets import tile_size
from sweeper.skins.importer.tile import SIDE, Tile, share, unlike
from sweeper.skins.importer.words import Guess, assign

_NUMBERS = "12345678"
_FIGURES = ("flag", "question", "wrong-flag", "mine", "exploded")
_SAME = 0.003
"""Two pictures that differ in a smaller share of their pixels are the same."""
_GLYPH_SHARE = 0.68
"""A number that had no margin is given this share of its cell."""


def checked(
    guesses: list[Guess], files: list[File], trusts_ours: bool
) -> tuple[Roles, dict[str, SkinError]]:
    """Return the file for each role, and by its name the reason why any other was left out.

    When a guess fails, the next file that could have that role gets its turn.
    """
    left_out: dict[str, SkinError] = {}
    failed: set[str] = set()
    while faults := (checks := _Checks(guesses, trusts_ours)).faults():
        failed |= faults.keys()
        wrong = {(checks.roles[role], role) for role in faults}
        left_out = {checks.roles[role].name: why for role, why in faults.items()} | left_out
        guesses = [
            each._replace(pictures=tuple(p for p in each.pictures if (each.file, p) not in wrong))
            for each in guesses
        ]
    roles = checks.roles | checks.with_margins() | checks.mine_on_backdrop()
    if failed & {"0", "covered"}:
        roles |= checks.blanks_by_look(files)
    used = {file.name for file in roles.values()}
    return roles, {name: why for name, why in left_out.items() if name not in used}


class _Checks:
    def __init__(self, guesses: list[Guess], trusts_ours: bool) -> None:
        self.roles = assign(guesses)
        cells = {role: file for role, file in self.roles.items() if role in names.CELLS}
        by_file = {guess.file: guess for guess in guesses}
        self._guesses = {role: by_file[file] for role, file in cells.items()}
        self._claims = Counter(role for guess in guesses for role in guess.pictures)
        self._guessed = {role for role, file in cells.items() if file.role != role}
        self._doubted = self._guessed if trusts_ours else set(cells)
        self._tiles = {r: Tile(file.picture()) for r, file in cells.items() if self._doubted}
        self._numbers = {role: tile for role, tile in self._tiles.items() if role in _NUMBERS}
        numbers = self._numbers.values()
        alike = {tile: [other for other in numbers if other.shares_rim(tile)] for tile in numbers}
        self._usual = max(alike, key=lambda tile: len(alike[tile]), default=None)
        # These tiles show what an open cell looks like. There may be none.
        most = max(alike.values(), key=len, default=[])
        self._open = [tile for tile in most if tile.has_ground and 2 * len(most) > len(numbers)]
        self._share_ground = bool(self._open)
        mine, flag = self._tiles.get("mine"), self._tiles.get("flag")
        if not self._open and mine and flag and mine.has_ground and flag.has_ground:
            self._open = [] if mine.shares_rim(flag) or mine.is_blank else [mine]
        # Among plain colours, no picture can be expected to show anything.
        self._has_figures = not all(tile.is_blank for tile in self._tiles.values())

    def _has_other_size(self, tile: Tile, factor: float) -> bool:
        return not 1 / factor <= tile.height / (self._usual or tile).height <= factor

    def faults(self) -> dict[str, SkinError]:
        """The other tiles are judged against the numbers, and so only once those have passed."""
        found = {role: self._number_fault(role) for role in self._doubted & set(_NUMBERS)}
        if not any(found.values()):
            others = self._doubted - set(_NUMBERS)
            found = {role: self._size_fault(role) or self._look_fault(role) for role in others}
        return {role: why for role, why in found.items() if why}

    def _number_fault(self, role: str) -> SkinError | None:
        namings = {r: (g.family, int(g.rank)) for r, g in self._guesses.items() if r in _NUMBERS}
        tile, is_stranger = self._numbers[role], namings[role] != mode(namings.values())
        has_rival = tile.has_ground and self._claims[role] > 1
        other_ground = tile not in self._open if len(self._open) > 3 else has_rival
        # A 1 that was cut to its outline may be a narrow bar of one colour.
        is_square = 0.65 < tile.width / tile.height < 1.5
        if tile.has_ground and not is_square and not tile.is_blank:
            return not_a_tile()
        if is_stranger + other_ground + self._has_other_size(tile, 1.3) > 1:
            return SkinError("it does not look like the other numbers")
        if tile.is_blank and is_square and self._usual and not self._usual.is_blank:
            return SkinError("it shows nothing")
        return None

    def _size_fault(self, role: str) -> SkinError | None:
        tile, is_guessed = self._tiles[role], role in self._guessed
        is_larger = not self._usual or tile.height > self._usual.height
        if is_guessed and is_larger and tile_size(self.roles[role]):
            return SkinError("it is a sheet of tiles")
        # A figure is scaled to fit whatever its size, but a whole tile belongs to its set.
        others = [each for each in self._tiles.values() if each is not tile]
        is_foreign = is_guessed and tile.has_ground and not any(map(tile.shares_rim, others))
        is_suspect = self._claims[role] > 1 or (is_foreign and self._open)
        if is_suspect and self._has_other_size(tile, 2):
            return SkinError("its size is not that of the other tiles")
        return None

    def _look_fault(self, role: str) -> SkinError | None:
        tile, tiles = self._tiles[role], self._tiles
        if role == "0" and not self._is_open_blank():
            return SkinError("it is not the ground of the numbers")
        if role in ("covered", "pressed") and tile.coverage < 0.5 and role in self._guessed:
            return SkinError("it does not fill a cell")
        if not self._has_figures:
            return None
        covered = tiles.get("covered")
        if role == "covered" and self._may_be_open(tile):
            return SkinError("it looks like an open cell")
        if role == "pressed" and covered and tile.has_figure() and not covered.has_figure():
            return SkinError("it does not look like the covered cell")
        is_bare = tile.is_backdrop if role == "exploded" else tile.is_blank
        is_bare |= bool(covered and tile.difference(covered) < _SAME)
        if role in _FIGURES and is_bare and not (role == "exploded" and self._is_backdrop()):
            return SkinError("it shows nothing")
        others = [tiles[other] for other in ("flag", *_NUMBERS) if other in tiles]
        if role == "mine" and any(tile.difference(other) < _SAME for other in others):
            return SkinError("it shows no mine")
        return None

    def _may_be_open(self, covered: Tile) -> bool:
        blank, flag = self._tiles.get("0"), self._tiles.get("flag")
        known = [blank] if blank and blank.is_blank and not self._share_ground else []
        if covered.is_ground_of(self._open or known):
            return True
        if not self._guesses["covered"].is_vague or (flag and covered.shares_rim(flag, 14)):
            return False
        if self._share_ground:
            return covered.has_figure(self._open) and any(map(covered.shares_rim, self._open))
        # Where each number has a ground of its own, only a bevel tells the two kinds apart.
        has_own_grounds = sum(tile.has_ground for tile in self._numbers.values()) > 4
        return has_own_grounds and not covered.is_raised

    def _is_open_blank(self) -> bool:
        tile, covered, flag = self._tiles["0"], self._tiles.get("covered"), self._tiles.get("flag")
        is_on_ground = any(map(tile.shares_rim, self._open))
        if tile.has_figure(self._open):
            # A set may write its zero like the other numbers, or decorate every one of its tiles.
            is_zero = self._guesses["0"].rank < 10 and not (flag and tile.difference(flag) < 0.05)
            return is_on_ground and (is_zero or bool(covered and covered.has_figure(self._open)))
        if is_on_ground or not tile.has_ground:
            return True
        may_be_covered = "covered" in self._guesses["0"].pictures
        if not self._share_ground:
            return not (may_be_covered and tile.is_raised)
        # Some sets give their blank cell a shade of its own, so a plain name for it is believed.
        is_covered = any(each and tile.shares_rim(each, 14) for each in (covered, flag))
        return tile.is_blank and not (may_be_covered or is_covered or tile.is_raised)

    def _is_backdrop(self) -> bool:
        """The mine that was hit may be only a colour, which a game draws behind its mine."""
        hit, mine = self._tiles.get("exploded"), self._tiles.get("mine")
        return bool(hit and mine and hit.is_backdrop and not mine.has_ground and not mine.is_blank)

    def mine_on_backdrop(self) -> Roles:
        if "exploded" not in self._doubted or not self._is_backdrop():
            return {}
        mine = self._tiles["mine"].picture
        side = max(mine.size)
        hit = self._tiles["exploded"].picture.resize((side, side), Image.Resampling.NEAREST)
        hit.alpha_composite(centred(mine, hit.size))
        return {"exploded": self.roles["exploded"].derived(hit)}

    def blanks_by_look(self, files: list[File]) -> Roles:
        """The open cell is the ground of the numbers, and the covered one is that of the flag."""
        flag, found = self._tiles.get("flag"), {}
        grounds = {"0": self._open, "covered": [flag] if flag and flag.has_ground else []}
        sizes = {(tile.width, tile.height) for tiles in grounds.values() for tile in tiles}
        folders = {file.folder for file in self.roles.values()}
        for file in files:
            with contextlib.suppress(SweeperError):
                is_spare = file not in self.roles.values() and file.folder in folders
                if is_spare and file.dimensions in sizes:
                    tile = Tile(file.picture())
                    role = next((r for r, tiles in grounds.items() if tile.is_ground_of(tiles)), "")
                    if role and role not in self.roles and role not in found:
                        found[role] = file
        return found

    def with_margins(self) -> Roles:
        """Numbers that were cut to their outlines would touch each other on the board."""
        numbers = list(self._numbers.values())
        if len(numbers) < 3 or not self._numbers.keys() <= self._doubted:
            return {}
        varying = (unlike(a.small, b.small, 60) for a, b in combinations(numbers, 2))
        left, top, right, bottom = reduce(ImageChops.lighter, varying).getbbox() or (0, 0, 0, 0)
        ground = _common_colour(numbers)
        if ground is None or max(right - left, bottom - top) < 0.92 * SIDE:
            return {}
        usual = median(max(tile.width, tile.height) for tile in numbers)
        if not ground[3] and median(tile.coverage for tile in numbers) > 0.76:
            return {}  # These are round tiles of different colours.
        padded = {}
        for role, tile in self._tiles.items():
            is_number = role in self._numbers
            if is_number or (role in _FIGURES and not ground[3] and not tile.has_ground):
                longest = max(tile.width, tile.height, usual if is_number else 0)
                margin = round(longest * (1 / _GLYPH_SHARE - 1) / 2)
                side = round(longest) + 2 * margin
                padded[role] = self.roles[role].derived(centred(tile.picture, (side, side), ground))
        return padded


def not_a_tile() -> SkinError:
    return SkinError("it does not have the shape of a tile")


def _common_colour(tiles: list[Tile]) -> tuple[int, ...] | None:
    """Return the colour around the figures, if the corners of the tiles mostly agree on one."""
    if 2 * sum(tile.has_ground for tile in tiles) < len(tiles):
        return (0, 0, 0, 0)
    places = [(x, y) for x in (0, SIDE - 1) for y in (0, SIDE - 1)]
    corners = Counter(tile.small.getpixel(place) for tile in tiles for place in places)
    colour, count = corners.most_common(1)[0]
    if not isinstance(colour, tuple) or 3 * count <= corners.total():
        return None
    # A colour that is only a border around the tiles does not show inside them.
    flat = Image.new("RGBA", (SIDE, SIDE), colour)
    inside = (unlike(tile.small, flat, 8).crop((2, 2, SIDE - 2, SIDE - 2)) for tile in tiles)
    return colour if max(map(share, inside)) < 0.96 else None
