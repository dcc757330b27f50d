import pytest

from support.display import needs_xvfb
from support.window import change_language
from sweeper.ui.services.file_dialogs import ask_path

DIALOG = ".__tk_filedialog.contents"


@pytest.mark.skipif(not needs_xvfb(), reason="other systems have dialogs of their own")
@pytest.mark.parametrize("language", ["en", "zh", "xx"])
def test_tks_own_dialog_is_legible_in_a_dark_skin_and_gives_the_chosen_file(
    made_up_language, app, tmp_path, language
):
    change_language(app, language)
    for name in ("a.SWEEP", "b.sweep", "c.doc"):
        (tmp_path / name).touch()
    app.services.settings.folder = str(tmp_path)
    app.services.skin.choose("dark")
    call, files, seen = app.root.tk.call, f"{DIALOG}.icons.cHull.canvas", {}

    def answer():
        try:
            call(f"{DIALOG}.icons", "selection", "clear", 0, "end")
            for item in app.root.tk.splitlist(call(files, "find", "all")):
                if str(call(files, "type", item)) == "text":
                    text, ink = (str(call(files, "itemcget", item, o)) for o in ("-text", "-fill"))
                    colours = (ink, str(call(files, "cget", "-background")))
                    seen[text] = tuple(map(app.root.winfo_rgb, colours))
        finally:
            call(f"{DIALOG}.f2.ent", "insert", 0, "b.sweep")
            call(f"{DIALOG}.f2.ok", "invoke")

    app.root.bind_class("TkFDialog", "<Visibility>", lambda _event: app.root.after(50, answer))
    assert (
        ask_path(app.services, app.root, "open", "", [("Games", [".sweep"])])
        == tmp_path / "b.sweep"
    )
    palette = app.services.theme.palette
    # Only from Tk 9 on does the list of files follow the ttk style.
    colours = (
        (palette.text, palette.panel) if app.services.theme.system.is_tk_9 else ("#000", "#fff")
    )
    wanted = tuple(map(app.root.winfo_rgb, colours))
    assert seen == dict.fromkeys(("home", "a.SWEEP", "b.sweep"), wanted)
