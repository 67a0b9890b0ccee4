"""STATISTICA's files, as a writer made here from the same description of the layout saves them."""

import random
import struct
import tracemalloc

import numpy as np
import pytest

from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.preparation.pipeline import prepare

MISSING = -999999998


def string(text):
    return (bytes([len(text)]) if len(text) < 255 else b"\xff" + struct.pack("<H", len(text))) + text


def sta(variables, cases=(), encoding="cp1250", charset=238):
    """Each variable is a dict of name and values, and perhaps long, kind (0, 1 or 2), labels, missing and rule."""
    store = bytearray(b"\x01\x00")
    name_bytes = max((len(name.encode(encoding)) + 1 for name in cases), default=0)

    def cell(variable, value):
        if variable.get("kind") != 1:
            return struct.pack(
                "<i" if variable.get("kind") else "<d", variable.get("missing", MISSING) if value is None else value
            )
        text = (value or "").encode(encoding)
        if len(text) >= 16:
            store.extend(string(text))
            return b"\x00\x1e\xe3\x02" + struct.pack("<qi", len(store) - len(string(text)), len(text))
        return text.ljust(16, b"\0")

    def row(name, values):
        return name.encode(encoding).ljust(name_bytes, b"\0") + b"".join(map(cell, variables, values)) + bytes(4)

    def record(variable):
        kind, labels = variable.get("kind", 0), variable.get("labels", {})
        parts = [b"\x01\0\0\0\x02", *(string(variable.get(key, "").encode(encoding)) for key in ("name", "long"))]
        parts.append(struct.pack("<ii11xdi", kind, (8, 16, 4)[kind], 101, len(labels)))
        parts += [struct.pack("<d", code) + string(text.encode(encoding)) + b"\0" for code, text in labels.items()]
        rule = variable.get("rule", "").encode("utf-16-le")
        parts.append(struct.pack("<ii", 1, bool(rule)))
        parts.append(rule and struct.pack("<ii2sHi", 1, 0, b"\x011", 8, len(rule)) + rule)
        return b"".join(parts) + struct.pack("<ii54x", 58, 4)

    table = list(zip(*(variable["values"] for variable in variables), strict=True))
    rows = [row(cases[at] if cases else "", values) for at, values in enumerate(table)]
    codes = row("", [None] * len(variables))
    head = b"\x80\x06".ljust(0xEC, b"\0") + struct.pack("<5i", len(variables), len(rows), name_bytes, 4, len(codes))
    styles = bytes([0, 0, 0, charset, 5, 0, 0, 0]) + b"Arial\0\x07General"
    long_texts = b"CTextVarDataProvider" + bytes(31) + store if len(store) > 2 else b""
    return b"".join([head, *rows, string(b"A title"), b"\0\0", *map(record, variables), codes, styles, long_texts])


CASES = ["Žofie", "Łucja", "Ondřej", "Paweł", "Růžena", "Jiří"]
HEIGHT = {"name": "výška", "long": "Výška postavy " * 20, "values": [158.5, 168, 181, 175.25, 160, 190]}
CHILDREN = {"name": "děti", "long": "=v1/100", "kind": 2, "values": [0, 2, 1, 3, 1, 0], "rule": "<18,5"}
SEX = {"name": "płeć", "values": [2, 2, 1, 1, 2, 1], "labels": {1: "muž", 2: "!~\\FT1,,,\\jažena", 101: "left over"}}
TOWN = {
    "name": "obec",
    "kind": 1,
    "values": ["Aš", "Žďár nad Sázavou u řeky", "Brno", "Nové Město na Moravě", "a", "b"],
}


@pytest.fixture
def opened(save):
    return lambda content, **options: prepare(save(content, "course.sta"), DataOptions(**options))


def test_values_names_and_labels(opened):
    data = opened(sta([HEIGHT, CHILDREN, SEX], CASES))
    assert data.values.to_dict("list") == {"výška": HEIGHT["values"], "děti": CHILDREN["values"]}
    assert (list(data.cases), data.origin.encoding, data.notes) == (CASES, "cp1250", ())
    assert [column.label for column in data.columns] == [HEIGHT["long"].strip(), None, None]
    assert (data.groups.name, list(data.groups.cat.categories), data.groups.iloc[0]) == (
        "płeć",
        ["muž", "žena"],
        "žena",
    )


def test_each_variable_has_its_own_missing_code(opened):
    first = {"name": "a", "values": [1, None, 3, 4, 7], "missing": 5}
    second = {"name": "b", "values": [5, 6, None, 2, 5], "kind": 2}
    assert opened(sta([first, second])).values.to_dict("list") == {"a": [1, 4, 7], "b": [5, 2, 5]}


def test_long_texts_and_labels_name_the_cases(opened):
    assert list(opened(sta([TOWN, HEIGHT])).cases) == TOWN["values"]
    names = {"name": "jméno", "values": range(101, 107), "labels": dict(enumerate(CASES, 101))}
    assert list(opened(sta([names, HEIGHT])).cases) == CASES


@pytest.mark.parametrize(
    "style", ["\\c0,", "\\d320,\\e,", "\\b18,10,Times New Roman\\,\\c,\\d180,\\e40,\\f0\\g0\\ja\\ka"]
)
def test_styled_names(opened, style):
    assert list(opened(sta([{**HEIGHT, "name": f"!~\\FT1,,,{style}alkohol, %"}])).variables) == ["alkohol, %"]


def test_code_pages(opened):
    russian = [{**HEIGHT, "name": "Урожайность", "long": "Средняя урожайность зерновых"}]
    for charset in (204, 0):
        assert list(opened(sta(russian, encoding="cp1251", charset=charset)).variables) == ["Урожайность"]
    assert list(opened(sta([HEIGHT], charset=204), encoding="cp1250").variables) == ["výška"]


def test_the_codes_of_typed_words_are_no_measurements(opened):
    lead = {"name": "Pb", "values": [1.5, 101, 2.5, 102, 4, 3], "labels": {101: "<0,5", 102: "n/a"}}
    assert opened(sta([lead])).values["Pb"].tolist() == [1.5, 0.25, 2.5, 4, 3]
    as_text = {"name": "x", "values": [101, 102, 103, 101], "labels": {101: "1,5", 102: "7", 103: "2,25"}}
    assert opened(sta([as_text])).values["x"].tolist() == [1.5, 7, 2.25, 1.5]
    weight = {"name": "kg", "values": [80, 101, 120], "labels": {101: "weight"}}
    assert opened(sta([weight])).values["kg"].tolist() == [80, 101, 120]
    with pytest.raises(StatreportError, match="2O"):
        opened(sta([{**lead, "labels": {101: "2O", 102: "n/a"}}]))


def changed(content, at, value):
    return content[:at] + struct.pack("<i", value) + content[at + 4 :]


WHOLE = sta([TOWN, HEIGHT, CHILDREN, SEX], CASES)


@pytest.mark.parametrize(
    "content",
    [
        b"CSS " + WHOLE[4:],
        b"\xd0\xcf\x11\xe0" + WHOLE[4:],
        *(changed(WHOLE, at, value) for at in range(0xEC, 0x100, 4) for value in (-1, 3, 2**31 - 1)),
        WHOLE.replace(struct.pack("<ii", 2, 4) + bytes(11), struct.pack("<ii", 3, 1) + bytes(11)),
        sta([TOWN, {**TOWN, "name": "again"}, HEIGHT]),
        WHOLE[:-3],
    ],
    ids=lambda _content: "",
)
def test_a_file_that_departs_from_the_layout_is_refused(opened, content):
    with pytest.raises(StatreportError, match="XLSX"):
        opened(content)


def test_no_file_is_half_read(opened):
    content = sta([HEIGHT, CHILDREN, SEX], CASES)
    for length in range(1, content.index(b"Arial") - 8, 7):
        with pytest.raises(StatreportError, match="XLSX"):
            opened(content[:length])


def test_damage_ends_in_a_result_or_a_message_in_little_memory(opened):
    chance, refused = random.Random(0), 0
    opened(WHOLE)
    tracemalloc.start()
    try:
        for _round in range(60):
            content = WHOLE
            for _change in range(chance.randint(1, 3)):
                value = chance.choice([-1, 0, 255, 2**31 - 1, 65_535, chance.getrandbits(31)])
                content = changed(content, chance.randrange(0xEC, len(WHOLE) - 4), value)
            try:
                assert np.isfinite(opened(content).matrix).all()
            except StatreportError:
                refused += 1
        assert tracemalloc.get_traced_memory()[1] < 20 << 20
    finally:
        tracemalloc.stop()
    assert 10 < refused < 60
