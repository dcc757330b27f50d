"""The `desktop` command puts Sweeper into the system's menu or takes it out."""

from sweeper.cli.options import Parser
from sweeper.desktop import add_to_menu, is_in_menu, remove_from_menu
from sweeper.errors import printable
from sweeper.storage.paths import data_dir


def run_desktop(parser: Parser) -> int:
    parser.add_argument("action", choices=("add", "remove"), help="for this user alone")
    args = parser.parse()
    if args.action == "add":
        print(f"Sweeper is in the menu: {printable(add_to_menu(data_dir()))}")
    else:
        was_there = is_in_menu()
        remove_from_menu()
        print("Sweeper is no longer in the menu." if was_there else "Sweeper was not in the menu.")
    return 0
