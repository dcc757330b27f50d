import json

import pytest
from PIL import Image

from support.skins import RED, colours, make_folder, plain
from sweeper.cli.main import main
from sweeper.skins.find import BUNDLED


@pytest.fixture
def skin(capsys):
    def run(*arguments):
        status = main(["skin", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def test_list_shows_bundled_own_and_broken_skins(skin, home):
    make_folder(
        home / "skins", {"a/flag.png": plain(RED), "a/skin.toml": 'author = "Me"', "b.zip": ""}
    )
    status, out, _ = skin("list", "--json")
    rows = [json.loads(line) for line in out.splitlines()]
    assert (status, [row["name"] for row in rows]) == (0, [*BUNDLED, "a", "b"])
    assert (rows[-2]["author"], rows[-2]["problem"]) == ("Me", None)
    assert "archive is damaged" in rows[-1]["problem"]
    assert "broken: " in skin("list")[1].splitlines()[-1]


def test_check_lists_what_is_supplied_inherited_and_ignored(skin, tmp_path):
    files = dict.fromkeys(
        ["flag.png", "coverd.png", "bomb.PNG", "1.psd", "holiday.png"], plain(RED)
    )
    files |= {"Thumbs.db": "", "skin.toml": 'base = "dark"\nacent = "red"\ntext = "black"'}
    status, out, err = skin("check", make_folder(tmp_path / "s", files))
    assert (status, err) == (0, "")
    for words in (
        "supplies 2 of 40: flag, mine",
        "inherits 38 from dark: covered, pressed",
        "ignored coverd.png (did you mean covered.png?)",
        "takes bomb.PNG as mine",
        "ignored 1.psd (did you mean 1.png?)",
        "ignored holiday.png\n",
        "ignored the setting acent (did you mean accent?)",
        "shows text as #",
    ):
        assert words in out
    assert "Thumbs" not in out
    facts = json.loads(skin("check", "--json", tmp_path / "s")[1])
    assert facts["supplies"] == ["flag", "mine"]
    assert facts["sources"] == {"flag": "flag.png", "mine": "bomb.PNG"}
    assert facts["ignored_files"]["coverd.png"] == "covered.png"


@pytest.mark.parametrize("role", ["board", "flag"])
def test_add_as_a_role_then_export_and_remove(role, skin, home, tmp_path):
    make_folder(tmp_path, {"1.png": plain(RED)})
    assert skin("add", tmp_path / "1.png", "--as", role)[0] == 0
    assert "already installed" in skin("add", home / "skins/1")[2]
    assert skin("export", "1", tmp_path / "out.zip")[0] == 0
    assert list(json.loads(skin("check", "--json", tmp_path / "out.zip")[1])["sources"]) == [role]
    assert "only a single picture" in skin("add", tmp_path / "out.zip", "--as", role)[2]
    for name in ("dark", "..", tmp_path):
        assert skin("remove", name)[0] == 1
    assert skin("remove", "1")[0] == 0
    assert list((home / "skins").iterdir()) == []


def test_add_goes_on_after_a_refusal(skin, home, tmp_path):
    make_folder(tmp_path, {"bad.png": plain(RED)[:50], "cat.png": plain(RED)})
    status, out, err = skin("add", tmp_path / "bad.png", tmp_path / "cat.png")
    assert status == 1
    assert err == f"sweeper: {tmp_path / 'bad.png'}: the picture is damaged or cut short\n"
    assert "takes cat.png as the covered cell" in out
    assert [path.name for path in (home / "skins").iterdir()] == ["cat"]


def test_new_then_edit_then_preview(skin, home, tmp_path):
    assert skin("new", "Night", "--from", "dark")[0] == 0
    assert "supplies 40 of 40" in skin("check", "night")[1]
    (home / "skins/Night/block-t.png").write_bytes(plain(RED))
    assert skin("preview", "night", tmp_path / "out.png", "--cell", 16) == (0, "", "")
    with Image.open(tmp_path / "out.png") as image:
        assert image.size == (408, 192)
        assert RED in colours(image)


def test_preview_refuses_a_missing_skin_or_folder(skin, tmp_path):
    assert skin("preview", "gone", tmp_path / "out.png")[::2] == (
        1,
        "sweeper: there is no skin named “gone”\n",
    )
    assert "no such file or folder" in skin("preview", "dark", tmp_path / "no/out.png")[2]


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["preview", "dark", "x.txt"],
        ["preview", "dark", "x.png", "--cell", 0],
        ["preview", "a.png", "a.png"],
    ],
)
def test_wrong_usage(arguments, skin, tmp_path, monkeypatch):
    monkeypatch.chdir(make_folder(tmp_path, {"a.png": plain(RED)}))
    with pytest.raises(SystemExit, match="2"):
        skin(*arguments)
    assert (tmp_path / "a.png").read_bytes() == plain(RED)


def test_a_single_picture_is_told_of_the_whole_board(skin, home, tmp_path):
    path = make_folder(tmp_path / "p", {"sea.png": plain(RED)}) / "sea.png"
    assert "--as board" in skin("add", path)[1]
    assert "--as board" not in skin("add", path, "--as", "covered")[1]


def test_a_set_without_a_label_goes_by_the_name_of_its_file(skin, tmp_path):
    cat = make_folder(tmp_path, {"cat.png": plain(RED)}) / "cat.png"
    assert skin("add", cat, "--set", "b")[2].endswith("there is no set “b” in it, only: cat.png\n")
    assert skin("add", cat, "--set", "cat.png")[0] == 0


def test_an_inner_set_keeps_its_name_if_the_outer_folder_has_it_too(skin, tmp_path):
    files = dict.fromkeys(["flag.png", "b/flag.png", "b/mine.png"], plain(RED))
    folder = make_folder(tmp_path / "b", files)
    assert 'Added "b b"' in skin("add", folder, "--set", "b")[1]
