"""The ways in which people write `--lang`."""

import argparse

import pytest

from svmlib.cli import main
from svmlib.language.flag import add_language_flag


@pytest.mark.parametrize(
    ("text", "code"),
    [("ZH", "zh"), ("zh-CN", "zh"), ("zh_cn", "zh"), ("中文", "zh"), ("English", "en")],
)
def test_a_language_is_known_by_its_code_its_tag_or_its_name(text, code):
    add_language_flag(parser := argparse.ArgumentParser(), "")
    assert parser.parse_args(["--lang", text]).language == code


@pytest.mark.parametrize(("command", "text"), [("init", "cn"), ("assign", "zh-TW"), ("fit", "")])
def test_any_other_is_refused_with_what_to_write(command, text, capsys):
    with pytest.raises(SystemExit):
        main([command, "--lang", text])
    assert "Write --lang en (English) or --lang zh (中文)" in capsys.readouterr().err
