"""Every message is translated, and keeps its fields."""

import ast
import re
from string import Formatter

import catalogues
import pytest
from support import ROOT, command, sample

import statreport as sr
from statreport.core.language import LANGUAGES, ngettext, speaking

translations = pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])


@pytest.fixture(scope="module")
def messages():
    return {(text, context) for text, context, _file in catalogues.source_messages()}


def forms(value):
    return value if isinstance(value, tuple | list) else (value,)


def fields(text):
    return {(name, spec) for _literal, name, spec, _conversion in Formatter().parse(text) if name is not None}


@translations
def test_catalogue_translates_exactly_the_messages_in_use(language, messages):
    catalogue = catalogues.load(language)
    complete = {(m.id, m.context) for m in catalogue if m.id and not m.fuzzy and all(forms(m.string))}
    assert messages - complete == set(), "run tools/catalogues.py, and translate these"
    assert complete - messages == set(), "run tools/catalogues.py"


@translations
def test_translations_keep_their_fields_and_options(language):
    for message in filter(lambda message: message.id, catalogues.load(language)):
        english = forms(message.id)[-1]
        assert len(forms(message.string)) == (3 if message.pluralizable else 1)
        for translation in forms(message.string):
            assert fields(translation) - {("n", "")} == fields(english) - {("n", "")}, english
            assert set(re.findall(r"--[a-z][\w-]*", translation)) == set(re.findall(r"--[a-z][\w-]*", english))


def test_only_literal_text_is_marked():
    """The extractor can't see a text that is computed, so it would stay English unnoticed."""
    for path in (ROOT / "statreport").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in catalogues.KEYWORDS:
                texts = node.args[: 1 if node.func.id == "_" else 2]
                assert all(isinstance(text, ast.Constant) for text in texts), f"{path}:{node.lineno}"


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("cs", ["případ", "případy", "případů", "případů"]),
        ("pl", ["przypadek", "przypadki", "przypadków", "przypadki"]),
    ],
)
def test_plurals(language, words):
    with speaking(language):
        assert [str(ngettext("{n} case", "{n} cases", n)).split()[1] for n in (1, 3, 12, 22)] == words


@pytest.mark.parametrize(("language", "term"), [("cs", "Vlastní číslo"), ("pl", "Wartość własna")])
def test_a_translated_report_has_no_english_and_no_decimal_point(language, term):
    page = sr.explore(sample("countries1979.csv"), language=language, detail="full", explain=True).html()
    text = re.sub(r'<(style|script)\b.*?</\1>|<p class="reference">.*?</p>|<[^>]*>', " ", page, flags=re.DOTALL)
    assert term in text
    assert "3,466490" in text
    assert not re.findall(r"(?<![\w-])(?:the|and|of|with|is|are|Factor|Table|Case)(?![\w-])", text)
    assert not re.findall(r"(?<![\w.])\d+\.\d+(?![\w.])", text)


def test_refusals_are_in_the_language_asked_for(tmp_path, capsys):
    recipe = tmp_path / "recipe.toml"
    recipe.write_text('format = 1\n[data]\nfile = "absent.csv"\n[report]\nlanguage = "pl"\n')
    assert command("pca", "absent.csv", "--language=cs") == command("run", recipe) == 2
    czech, polish = capsys.readouterr().err.lower().splitlines()
    assert "soubor" in czech
    assert "plik" in polish
