from support.window import change_language
from sweeper.ui.kit import Paragraph, wrapped

CHINESE = "圈出的“1”周围已有12颗雷（◇），所以这里安全（✓）。"


def test_chinese_lines_fit_and_never_begin_with_punctuation(app):
    change_language(app, "zh")
    theme = app.services.theme
    for width in range(100, 400, 7):
        paragraph = Paragraph(app.root, theme, width, CHINESE)
        lines = paragraph["text"].split("\n")
        assert "".join(lines) == CHINESE
        assert all(theme.measure(line) <= theme.px(width) for line in lines)
        assert not any(line[0] in "”（◇✓），。2" or line[-1] == "“" for line in lines)
        paragraph.destroy()


def test_a_sign_stays_with_its_word(app):
    text = wrapped(app.services.theme, "It is safe (✓), as Hint (the key H) says.", 100)
    assert text == "It is safe\xa0(✓), as Hint (the key H) says."
