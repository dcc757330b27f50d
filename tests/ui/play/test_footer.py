from support.window import key, texts
from sweeper.ui.play.footer import Action, Status

SENTENCE = (
    "The marked 3 still needs one mine, which must be in the cells that it shares with the "
    "2, so the other cells are safe."
)


def click_on(footer, label):
    footer.update()
    items = [item for item in footer.find_all() if footer.type(item) == "text"]
    x, y = footer.coords(next(item for item in items if footer.itemcget(item, "text") == label))
    footer.event_generate("<ButtonRelease-1>", x=int(x) + 1, y=int(y) + 1)


def test_no_text_resizes_the_window_or_the_board(app):
    for level in "13":
        key(app.root, level)
        panel = app.screen.panel
        app.root.update()
        before = (panel.winfo_reqheight(), panel.board.winfo_geometry())
        for message in (SENTENCE, SENTENCE * 9):
            panel.footer.say(message)
            app.root.update()
            assert (panel.winfo_reqheight(), panel.board.winfo_geometry()) == before
            assert panel.footer.bbox("all")[3] <= panel.footer.winfo_height()
            assert (message in texts(panel)) == (message == SENTENCE)


def test_a_notice_covers_an_older_message_until_it_is_clicked(app):
    footer = app.screen.panel.footer
    footer.say(SENTENCE)
    footer.notify(SENTENCE.lower())
    footer.update()
    assert SENTENCE not in texts(footer.master)
    click_on(footer, SENTENCE.lower())
    footer.update()
    assert SENTENCE in texts(footer.master)


def test_a_message_covers_a_warning_only_once_there_was_time_to_read_it(app, monkeypatch):
    footer = app.screen.panel.footer
    for seconds, warning, stays in ((60, SENTENCE.lower(), True), (0, SENTENCE.upper(), False)):
        monkeypatch.setattr("sweeper.ui.play.footer._WARNING_SECONDS", seconds)
        footer.notify(warning)
        footer.say(f"{seconds} {SENTENCE}")
        footer.update()
        assert (warning in texts(footer.master)) == stays


def test_buttons_without_room_are_left_to_a_menu(app):
    footer, clicked = app.screen.panel.footer, []
    actions = [Action(f"Button {n}", lambda n=n: clicked.append(n)) for n in range(9)]
    footer.show(Status("Headline", actions=actions))
    click_on(footer, "Button 1")
    assert clicked == [1]
    assert "…" in texts(footer.master)
    assert "Button 8" not in texts(footer.master)


def test_a_row_that_is_a_little_too_wide_keeps_all_its_buttons(app):
    footer = app.screen.panel.footer
    footer.update()
    label = "x"
    while footer.theme.measure(label) < footer.winfo_width() - footer.theme.px(10):
        label += "x"
    footer.show(Status("Headline", actions=[Action(label, print)]))
    footer.update()
    assert label in texts(footer.master)


def test_the_first_button_of_a_wide_footer_stays_put_whatever_follows_it(app):
    key(app.root, "3")
    footer, places = app.screen.panel.footer, set()
    app.root.update()
    for others in (["Undo"], ["Undo", "Practise My Mistakes", "Replay"]):
        footer.show(Status("Lost", actions=[Action(text, print) for text in ("New Game", *others)]))
        footer.update()
        items = (item for item in footer.find_all() if footer.type(item) == "text")
        (first,) = (item for item in items if footer.itemcget(item, "text") == "New Game")
        places.add(tuple(footer.coords(first)))
    assert len(places) == 1
