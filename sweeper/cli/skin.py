"""The `skin` command lists, checks, adds, copies, removes, exports and previews skins."""

import argparse
import os
import textwrap
from collections.abc import Callable
from pathlib import Path

from sweeper.cli import options
from sweeper.cli.options import Parser
from sweeper.cli.output import complain, print_json, print_table
from sweeper.errors import SweeperError, excerpt, printable
from sweeper.files import write_atomically
from sweeper.skins import find, manage, names
from sweeper.skins.drawing import encode
from sweeper.skins.files import skin_files
from sweeper.skins.find import DEFAULT_SKIN, SkinError, locate
from sweeper.skins.importer.source import Draft, read_source
from sweeper.skins.importer.words import closest, picture_meant
from sweeper.skins.library import open_skin
from sweeper.skins.manifest import KEYS
from sweeper.skins.preview import preview
from sweeper.storage.paths import data_dir

_PATH_HELP = "a picture, a skin sheet, a zip or a folder"
_JSON_LISTS = ("supplies", "sources", "inherits", "ignored_files", "ignored_settings")
_ROLE_WORDS = {names.BOARD: "the picture of the whole board", "covered": "the covered cell"}


class Report:
    """A report tells what a skin supplies, inherits and ignores. A broken skin is refused."""

    def __init__(self, draft: Draft, home: Path) -> None:
        self.skin = skin = manage.skin_of(draft, home)
        folders = {file.folder for file in draft.files.values()}
        prefix = f"{folders.pop()}/" if len(folders) == 1 else ""
        self.supplies = [name for name in names.PICTURES if name in skin.files]
        self.sources = {
            role: skin.files[role].name.removeprefix(prefix)
            for role in (*names.PICTURES, *names.EXTRAS, *names.SOUND_FILES)
            if role in skin.files
        }
        self.inherits: dict[str, list[str]] = {}
        for name in names.PICTURES:
            if (base := skin.supplier(name)) is not skin:
                self.inherits.setdefault(find.short_name(base.path), []).append(name)
        self.left_out = {n.removeprefix(prefix): str(why) for n, why in draft.left_out.items()}
        # Each ignored setting and file comes with the name that was probably meant.
        self.ignored_settings = {key: closest(key, KEYS) for key in skin.manifest.unknown}
        self.ignored_files: dict[str, str | None] = {}
        used = {file.name for file in draft.files.values()}
        for file in skin_files(draft.path):
            if file.name not in used:
                is_spelt_right = names.role_of(file.base) or file.name in draft.left_out
                meant = None if is_spelt_right else picture_meant(file.name)
                self.ignored_files[file.name.removeprefix(prefix)] = meant


def run_skin(parser: Parser) -> int:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    def action(name: str, handler: Callable[..., None], summary: str) -> argparse.ArgumentParser:
        command = actions.add_parser(name, help=summary, description=summary)
        command.set_defaults(handler=handler, usage_error=command.error)
        return command

    options.add_json(action("list", _list, "list the bundled skins and your own"))
    check = action("check", _check, "show what a skin supplies, inherits and ignores")
    check.add_argument("paths", nargs="+", metavar="PATH", help=f"{_PATH_HELP}, or a skin's name")
    options.add_json(check)
    add = action("add", _add, "install a skin")
    add.add_argument("paths", nargs="+", metavar="PATH", help=_PATH_HELP)
    add.add_argument(
        "--as",
        dest="role",
        choices=(names.BOARD, *names.PICTURES),
        metavar="ROLE",
        help="what a single picture is: board, to spread it over the covered cells,"
        " or a picture's name, such as flag",
    )
    add.add_argument(
        "--set", dest="label", metavar="SET", help="one of the sets in a folder or zip"
    )
    remove = action("remove", _remove, "remove one of your own skins")
    remove.add_argument("name", metavar="NAME")
    export = action("export", _export, "pack a skin into a zip, to hand it on")
    export.add_argument("name", metavar="NAME")
    export.add_argument("out", type=Path, metavar="OUT.zip")
    new = action("new", _new, "start a skin of your own, as a copy of another")
    new.add_argument("name", metavar="NAME")
    text = "the skin to copy (default: %(default)s)"
    new.add_argument("--from", dest="original", default=DEFAULT_SKIN, metavar="SKIN", help=text)
    show = action("preview", _preview, "draw both games in a skin")
    show.add_argument("skin", metavar="SKIN", help="a name or a path")
    show.add_argument("out", type=Path, metavar="OUT.png")
    text = "cell size (default: %(default)s)"
    show.add_argument("--cell", type=options.cell_size, default=32, metavar="PX", help=text)
    args, home = parser.parse(), data_dir()
    if "paths" in args:
        return _for_each_path(args, home)
    args.handler(args, home)
    return 0


def _for_each_path(args: argparse.Namespace, home: Path) -> int:
    status = 0
    for skin in args.paths:
        try:
            # A path comes first here: ./dark is meant, if it is there, and not the bundled skin.
            path = locate(os.path.abspath(skin) if os.path.exists(skin) else skin, home)
            args.handler(path, args, home)
        except SweeperError as error:
            complain(error)
            status = 1
    return status


def _list(args: argparse.Namespace, home: Path) -> None:
    rows = []
    for entry in find.list_skins(home):
        title = author = problem = None
        try:
            skin = open_skin(entry.path, home)
            title, author = skin.title, skin.manifest.author or None
        except SweeperError as error:
            problem = str(error)
        if args.json:
            facts = {"name": entry.name, "title": title, "author": author, "problem": problem}
            print_json(facts | {"bundled": entry.bundled, "path": str(entry.path)})
        place = "bundled" if entry.bundled else entry.path
        rows.append((entry.name, title, author, f"broken: {problem}" if problem else place))
    if not args.json:
        print_table(("Name", "Title", "Author", "Where"), rows)


def _check(path: Path, args: argparse.Namespace, home: Path) -> None:
    report = Report(read_source(path, home).draft(), home)
    skin = report.skin
    if args.json:
        lists = {name: getattr(report, name) for name in _JSON_LISTS}
        facts = {"path": str(skin.path), "title": skin.title, **lists}
        print_json(facts | {"colours": skin.palette._asdict()})
        return
    author = f" by {skin.manifest.author}" if skin.manifest.author else ""
    print(printable(f'{skin.path}: "{skin.title}"{author} is a working skin'))
    _print_list(f"supplies {len(report.supplies)} of {len(names.PICTURES)}", report.supplies)
    if skin.colours:
        _print_list("sets the colours", list(skin.colours))
    for base, pictures in report.inherits.items():
        _print_list(f"inherits {len(pictures)} from {base}", pictures)
    _print_remarks(report)


def _add(path: Path, args: argparse.Namespace, home: Path) -> None:
    source = read_source(path, home)
    draft = source.draft_as(args.role) if args.role else source.draft(args.label)
    report = Report(draft, home)
    if find.is_installed(path, home) and not args.role and not args.label:
        raise SkinError("this skin is already installed").at(file=path)
    entry = manage.add_draft(draft, manage.suggested_name(draft, home), home)
    print(printable(f'Added "{entry.name}" in {entry.path}'))
    _print_remarks(report)
    if not args.role and names.is_picture(path.name):
        if list(draft.files) == ["covered"]:
            print("  to spread it over the whole board instead, add it with --as board")
        elif list(draft.files) == [names.BOARD]:
            print("  to show it in every covered cell instead, add it with --as covered")


def _new(args: argparse.Namespace, home: Path) -> None:
    entry = manage.new_skin(args.name, locate(args.original, home), home)
    print(printable(f'Made "{entry.name}" in {entry.path}'))
    print("Choose it in the game, then edit its files: the board follows as you save.")


def _remove(args: argparse.Namespace, home: Path) -> None:
    # A path is not taken for a name here, so that nothing outside the skins folder is named.
    path = find.find_by_name(args.name, find.skins_folder(home))
    if path is None:
        raise SkinError("there is no skin named “{name}”", name=excerpt(args.name))
    manage.remove_skin(path, home)
    print(printable(f"Removed {path}"))


def _export(args: argparse.Namespace, home: Path) -> None:
    if args.out.suffix.lower() != ".zip":
        args.usage_error("the name of the file to write must end in .zip")
    manage.export_skin(locate(args.name, home), args.out, home)
    print(printable(f"Wrote {args.out}"))


def _preview(args: argparse.Namespace, home: Path) -> None:
    if args.out.suffix.lower() != ".png":
        args.usage_error("the name of the picture to write must end in .png")
    path = locate(args.skin, home)
    in_use = read_source(path, home).draft().files.values() if args.out.exists() else ()
    if args.out.resolve() in {Path(file.place).resolve() for file in in_use}:
        args.usage_error("the preview would overwrite the skin itself")
    write_atomically(args.out, encode(preview(open_skin(path, home), args.cell)))


def _print_list(heading: str, items: list[str]) -> None:
    text = printable(f"{heading}: {', '.join(items) or 'no pictures'}")
    print(textwrap.fill(f"  {text}", 100, subsequent_indent="    ", break_on_hyphens=False))


def _print_remarks(report: Report) -> None:
    taken: dict[str, list[str]] = {}
    for role, file in report.sources.items():
        if names.role_of(file.rpartition("/")[2]) != role:
            taken.setdefault(file, []).append(_ROLE_WORDS.get(role, role))
    remarks = [
        f"takes {file} as {'a skin sheet' if others else role}"
        for file, (role, *others) in taken.items()
    ]
    for kind, ignored in (("", report.ignored_files), ("the setting ", report.ignored_settings)):
        for name, meant in ignored.items():
            why = f"did you mean {meant}?" if meant else report.left_out.get(name)
            remarks.append(f"ignored {kind}{name}" + (f" ({why})" if why else ""))
    for key, given in report.skin.manifest.colours.items():
        if given != (shown := getattr(report.skin.palette, key)):
            remarks.append(f"shows {key} as {shown}, since text could not be read otherwise")
    for remark in remarks:
        print(f"  {printable(remark)}")
