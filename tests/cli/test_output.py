import sys

from sweeper.cli.output import complain, print_table


def test_columns_line_up_under_chinese_names(capsys):
    print_table(("Name", "Where"), [("扫雷高手", "here"), ("dark", None)])
    assert capsys.readouterr().out == "Name      Where\n扫雷高手  here\ndark      -\n"


def test_without_stderr_a_complaint_stays_out_of_the_results(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    complain("no")
    assert capsys.readouterr().out == ""


def test_joiners_stay_and_take_no_column(capsys):
    persian, coder = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627", "\U0001f469\u200d\U0001f4bb"
    print_table(("Name", "N"), [(persian, 1), (coder, 2), ("a\u202eb", 3)])
    assert capsys.readouterr().out == f"Name    N\n{persian}  1\n{coder}    2\na\ufffdb     3\n"
