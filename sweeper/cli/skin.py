"""The `skin` command: list, check, add, new, remove, export and preview."""

import argparse
import io
import os
import textwrap
from collections.abc import Callable
from pathlib import Path

from sweeper.cli import options
from sweeper.cli.output import add_json_option, complain, print_json, print_table
from sweeper.errors import SweeperError, printable
from sweeper.files import write_atomically
from sweeper.skins import names
from sweeper.skins.check import Report, check_skin
from sweeper.skins.find import DEFAULT_SKIN, list_skins, locate
from sweeper.skins.install import add_skin, new_skin
from sweeper.skins.manage import export_skin, own_skin, remove_skin
from sweeper.skins.preview import preview
from sweeper.skins.skin import open_skin
from sweeper.storage.paths import data_dir

_PATH_HELP = "a picture, a skin sheet, a zip or a folder"
_ROLE_WORDS = {
    names.SHEET: "a skin sheet",
    names.BOARD: "the picture of the whole board",
    "covered": "the covered cell",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    def action(name: str, handler: Callable[..., int], summary: str) -> argparse.ArgumentParser:
        command = actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.set_defaults(handler=handler, usage_error=command.error)
        return command

    add_json_option(action("list", _list, "list the bundled skins and your own"))
    check = action("check", _check, "show what a skin supplies, inherits and ignores")
    check.add_argument("paths", nargs="+", metavar="PATH", help=f"{_PATH_HELP}, or a skin's name")
    add_json_option(check)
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
    new.add_argument(
        "--from",
        dest="original",
        default=DEFAULT_SKIN,
        metavar="SKIN",
        help="the skin to copy (default: %(default)s)",
    )
    show = action("preview", _preview, "draw both games in a skin")
    show.add_argument("skin", metavar="SKIN", help="a name or a path")
    show.add_argument("out", type=Path, metavar="OUT.png")
    show.add_argument(
        "--cell",
        type=options.cell_size,
        default=32,
        metavar="PX",
        help="cell size (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    status: int = args.handler(args, data_dir())
    return status


def _list(args: argparse.Namespace, home: Path) -> int:
    rows = []
    for entry in list_skins(home):
        title = author = problem = None
        try:
            skin = open_skin(entry.path, home)
            title, author = skin.title, skin.layers[0].manifest.author or None
        except SweeperError as error:
            problem = str(error)
        if args.json:
            facts = {"name": entry.name, "title": title, "author": author, "problem": problem}
            print_json(facts | {"bundled": entry.bundled, "path": str(entry.path)})
        place = "bundled" if entry.bundled else entry.path
        rows.append((entry.name, title, author, f"broken: {problem}" if problem else place))
    if not args.json:
        print_table(("Name", "Title", "Author", "Where"), rows)
    return 0


def _check(args: argparse.Namespace, home: Path) -> int:
    show = _print_report_json if args.json else _print_report
    return _for_each(args.paths, home, lambda path: show(check_skin(path, home)))


def _add(args: argparse.Namespace, home: Path) -> int:
    def add(path: Path) -> None:
        entry, report = add_skin(path, home, args.role, args.label)
        print(printable(f'Added "{entry.name}" in {entry.path}'))
        _print_remarks(report)
        files = report.skin.layers[0].files
        if not args.role and list(files) == ["covered"] and names.is_picture(path.name):
            print("  to spread it over the whole board instead, add it with --as board")

    return _for_each(args.paths, home, add)


def _for_each(skins: list[str], home: Path, handle: Callable[[Path], None]) -> int:
    status = 0
    for skin in skins:
        try:
            # These take a path first: ./dark is meant, if it is there, and not the bundled skin.
            handle(locate(os.path.abspath(skin) if os.path.exists(skin) else skin, home))
        except SweeperError as error:
            complain(error)
            status = 1
    return status


def _new(args: argparse.Namespace, home: Path) -> int:
    entry = new_skin(args.name, locate(args.original, home), home)
    print(printable(f'Made "{entry.name}" in {entry.path}'))
    print("Choose it in the game, then edit its files: the board follows as you save.")
    return 0


def _remove(args: argparse.Namespace, home: Path) -> int:
    path = own_skin(args.name, home)
    remove_skin(path, home)
    print(printable(f"Removed {path}"))
    return 0


def _export(args: argparse.Namespace, home: Path) -> int:
    if args.out.suffix.lower() != ".zip":
        args.usage_error("the name of the file to write must end in .zip")
    export_skin(locate(args.name, home), args.out, home)
    print(printable(f"Wrote {args.out}"))
    return 0


def _preview(args: argparse.Namespace, home: Path) -> int:
    if args.out.suffix.lower() != ".png":
        args.usage_error("the name of the picture to write must end in .png")
    skin = open_skin(locate(args.skin, home), home)
    own_files = {Path(file.place).resolve() for file in skin.layers[0].files.values()}
    if args.out.resolve() in own_files:
        args.usage_error("the preview would overwrite the skin itself")
    buffer = io.BytesIO()
    preview(skin, args.cell).save(buffer, "PNG")
    write_atomically(args.out, buffer.getvalue())
    return 0


def _print_report(report: Report) -> None:
    own = report.skin.layers[0]
    author = f" by {own.manifest.author}" if own.manifest.author else ""
    print(printable(f'{own.path}: "{report.skin.title}"{author} is a working skin'))
    _print_list(f"supplies {len(report.supplies)} of {len(names.PICTURES)}", report.supplies)
    if own.colours:
        _print_list("sets the colours", list(own.colours))
    for base, pictures in report.inherits.items():
        _print_list(f"inherits {len(pictures)} from {base}", pictures)
    _print_remarks(report)


def _print_list(heading: str, items: list[str]) -> None:
    text = printable(f"{heading}: {', '.join(items) or 'no pictures'}")
    print(textwrap.fill(f"  {text}", 100, subsequent_indent="    ", break_on_hyphens=False))


def _print_remarks(report: Report) -> None:
    remarks = [
        f"takes {file.name} as {_ROLE_WORDS.get(name, name)}"
        for name, file in report.skin.layers[0].files.items()
        if names.role_of(file.base) != name
    ]
    for kind, ignored in (("", report.ignored_files), ("the setting ", report.ignored_keys)):
        for name, meant in ignored:
            remarks.append(f"ignored {kind}{name}" + (f" (did you mean {meant}?)" if meant else ""))
    for key, colour in report.adjusted.items():
        remarks.append(f"shows {key} as {colour}, since text could not be read otherwise")
    for remark in remarks:
        print(f"  {printable(remark)}")


def _print_report_json(report: Report) -> None:
    print_json(
        {
            "path": str(report.skin.layers[0].path),
            "title": report.skin.title,
            "supplies": report.supplies,
            "sources": report.sources,
            "inherits": report.inherits,
            "ignored_files": dict(report.ignored_files),
            "ignored_settings": dict(report.ignored_keys),
            "colours": report.skin.palette._asdict(),
        }
    )
