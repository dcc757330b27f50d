import sys

from sweeper.cli.output import complain, print_table


def test_columns_line_up_under_chinese_names(capsys):
    print_table(("Name", "Where"), [("扫雷高手", "here"), ("dark", None)])
    assert capsys.readouterr().out == "Name      Where\n扫雷高手  here\ndark      -\n"


def test_without_stderr_a_complaint_stays_out_of_the_results(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    complain("no")
    assert capsys.readouterr().out == ""
