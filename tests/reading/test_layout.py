"""One small table in many layouts, and layouts that must be refused."""

import pytest

from statreport.core.data_options import DataOptions
from statreport.core.errors import StatreportError
from statreport.preparation.pipeline import prepare

NUMBERS = [[1.5, 20.0, 3.0], [2.5, 10.0, 7.0], [4.0, 30.0, 5.0], [0.5, 60.0, 4.0]]
CASES = ["Praha", "Brno", "Łódź", "Nový Jičín"]
HEADER = "město;a;b;c\n"
BODY = "Praha;1,5;20;3\nBrno;2,5;10;7\nŁódź;4;30;5\nNový Jičín;0,5;60;4\n"
COMMAS = BODY.replace(",", ".").replace(";", ",")
SPACED = '"Praha" 1.5 20 3\n"Brno" 2.5 10 7\n"Łódź" 4 30 5\n"Nový Jičín" 0.5 60 4\n'
BARE = "1.5,20,3\n2.5,10,7\n4,30,5\n0.5,60,4\n"
ABC, YEARS = ["a", "b", "c"], ["2019", "2020", "2021"]


def said(data):
    return " ".join(map(str, data.notes))


def each_line(text, form):
    return "".join(form.format(line) + "\n" for line in text.splitlines())


LAYOUTS = {
    "plain": (HEADER + BODY, ABC, ""),
    "old Mac line ends": ((HEADER + BODY).replace("\n", "\r"), ABC, ""),
    "sep line": ("sep=;\n" + HEADER + BODY, ABC, ""),
    "bare title": ("Tabulka 1: Města\n" + HEADER + BODY, ABC, "Tabulka 1"),
    "title with a comma and a year": ("Towns, 2020\ntown,a,b,c\n" + COMMAS, ABC, "Towns"),
    "year as a title": ("2020;;;\n" + HEADER + BODY, ABC, "2020"),
    "preamble": ("Rok;2020\nVerze;3\nAutor;ČSÚ\n\n" + HEADER + BODY, ABC, "A1:B2"),
    "preamble without a gap": ("Rok;2020\nVerze;3\n" + HEADER + BODY, ABC, "A1:B2"),
    "comments": ("# made by a logger, v2\n# unit: mm\ntown,a,b,c\n" + COMMAS, ABC, "logger"),
    "footnotes": (HEADER + BODY + "Zdroj: ČSÚ\n1) odhad\n", ABC, "Zdroj"),
    "footnote with a year": ("town,a,b,c\n" + COMMAS + "Source: Eurostat, 2020\n", ABC, "Eurostat"),
    "legend": (HEADER + BODY + "\nSpecial value;;;\n:;not available;;\nb;break in series;;\n", ABC, "Special"),
    "letters under the data": (HEADER + BODY + "s/d;S;D;stymulanta\n", ABC, "s/d"),
    "caption": (HEADER + "v tom:;;;\n" + BODY, ABC, "v tom"),
    "working copy beside": (
        "".join(f"{line};;{line.partition(';')[2]}\n" for line in (HEADER + BODY).splitlines()),
        ABC,
        "F1:H5",
    ),
    "blank rows": (each_line(HEADER + BODY, "{}\n"), ABC, ""),
    "blank row inside": (HEADER + BODY.replace("Łódź", ";;;\nŁódź"), ABC, ""),
    "section heading": (HEADER + BODY.replace("Łódź", "Polsko;;;\nŁódź"), ABC, "Polsko"),
    "offset": (";;;;\n;;;;\n" + each_line(HEADER + BODY, ";{};"), ABC, ""),
    "spacer column": (each_line(HEADER + BODY, "{}").replace(";", ";;"), ABC, ""),
    "separator ending data rows": (HEADER + each_line(BODY, "{};"), ABC, ""),
    "padded": ((HEADER + BODY).replace(";", " ;  "), ABC, ""),
    "pipes": (each_line((HEADER + BODY).replace(";", " | "), "| {} |"), ABC, ""),
    "units": (HEADER + ";kg;m;ks\n" + BODY, ABC, "units"),
    "unknown units": (HEADER + "jednotka;mandel;mandel;kopa\n" + BODY, ABC, "units"),
    "numbered columns": (HEADER + "a;1;2;3\n" + BODY, ABC, "row 2"),
    "blank corner": (";a;b;c\n" + BODY, ABC, ""),
    "write.table": ('"a" "b" "c"\n' + SPACED, ABC, "one field short"),
    "write.table with tabs": ("a\tb\tc\n" + BODY.replace(";", "\t"), ABC, "one field short"),
    "aligned": (each_line("town a b c\n" + SPACED, "  {}").replace(" ", "   "), ABC, ""),
    "no header": (BODY, ["V2", "V3", "V4"], "no header"),
    "title and no header": ("Města;;;\n" + BODY, ["V2", "V3", "V4"], "no header"),
    "years": ("město;2019;2020;2021\n" + BODY, YEARS, "row 1"),
    "years under a title": ("Obyvatelé;;;\n\n;2019;2020;2021\n" + BODY, YEARS, "Obyvatelé"),
    "years under a merged cell": ("město;počet;;\n;2019;2020;2021\n" + BODY, YEARS, "row 2"),
    "GUS": ("Nazwa;ogółem;ogółem;ogółem\n;2019;2020;2021\n;[zł];[zł];[zł]\n" + BODY, YEARS, "units"),
    "years and a word": ("město;2019;2020;změna\n" + BODY, ["2019", "2020", "změna"], ""),
    "wavelengths": ("sample;400;402;404\n" + BODY, ["400", "402", "404"], "--header no"),
    "two header rows": ("město;muži;;ženy\n;a;b;a\n" + BODY, ["muži a", "muži b", "ženy a"], ""),
    "repeated names": ("město;a;a;a\n" + BODY, ["a", "a (2)", "a (3)"], "Repeated"),
    "names like gaps": ("město;x;Na;Nd\n" + BODY, ["x", "Na", "Nd"], ""),
    "line break in a name": ('město;"a\nkg";b;c\n' + BODY, ["a kg", "b", "c"], ""),
    "second table": (HEADER + BODY + "\nJiná\nkraj;x;y;z\nA;1;2;3\nB;4;5;7\n", ABC, "--range"),
    "second table by years": (HEADER + BODY + "\nkraj;2019;2020;2021\nA;1;2;3\nB;4;5;7\n", ABC, "A7:D9"),
    "table beside": (
        "město;a;b;c;;kraj;d\nPraha;1,5;20;3;;A;1\nBrno;2,5;10;7;;B;2\nŁódź;4;30;5;;;\nNový Jičín;0,5;60;4;;;\n",
        ABC,
        "F1:G3",
    ),
    "sum and mean": (HEADER + BODY + "\nSuma;8,5;120;19\nPrůměr;2,1;30;4,75\nSD;1,5;21,6;1,7\n", ABC, "Průměr"),
    "total column": (
        "m;a;b;c;Razem\nPraha;1,5;20;3;24,5\nBrno;2,5;10;7;19,5\nŁódź;4;30;5;39\nNový Jičín;0,5;60;4;64,5\n",
        ABC,
        "Razem",
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_give_the_same_table(load, layout):
    text, variables, noted = LAYOUTS[layout]
    data = load(text)
    assert data.matrix.tolist() == NUMBERS
    assert list(data.cases) == CASES
    assert list(data.variables) == variables
    assert noted in said(data) if noted else not data.notes or layout == "years and a word"


@pytest.mark.parametrize(
    ("text", "variables"),
    [
        (BARE, ["V1", "V2", "V3"]),
        ("0,1,2\n" + BARE, ["0", "1", "2"]),
        (",a,b,c\n" + "".join(f"{at},{line}\n" for at, line in enumerate(BARE.splitlines())), ABC),
        ('"a" "b" "c"\n"1" 1.5 20 3\n"2" 2.5 10 7\n"3" 4 30 5\n"4" 0.5 60 4\n', ABC),
        ("# a b c\n" + BARE.replace(",", " "), ABC),
        ("My own data\na b c\n" + BARE.replace(",", " "), ABC),
        ("Title\n\na,b,c\n" + BARE + "\nMeasured in May\n", ABC),
        ("a,b,c\n" + BARE + "Measured in May\n", ABC),
    ],
)
def test_tables_without_names(load, text, variables):
    data = load(text)
    assert data.matrix.tolist() == NUMBERS
    assert list(data.variables) == variables
    assert list(data.cases) == [1, 2, 3, 4]


@pytest.mark.parametrize("text", ["x\n1.5\n2.5\n4\n", "height\n1.5\n2.5\n4\n", "n;x\nA;1,5\nB;2,5\nC;4\n"])
def test_a_single_variable(load, text):
    assert load(text).matrix.ravel().tolist() == [1.5, 2.5, 4]


@pytest.mark.parametrize(
    "text",
    [
        "x\n1,5\n2,5\n4,25\n",
        "name;x\nA;1,5\nB;2,5\nC;4,25\n",
        "A;1,5\nB;2,5\nC;4,25\n",
        "x, mm\ty, kg\n1,5\t2,5\n2,5\t4,1\n4,25\t6,9\n",
        "name x\nA 1,5\nB 2,5\nC 4,25\n",
        " 1,5  10,1\n 2,5   9,3\n4,25 100,2\n",
    ],
)
def test_a_decimal_comma_is_never_a_silent_separator(load, text):
    try:
        assert load(text).matrix[:, 0].tolist() == [1.5, 2.5, 4.25]
    except StatreportError as error:
        assert "'separator'" in str(error)


def test_numbers_cut_at_their_commas_never_pass_for_thousands(load):
    text = "123,4 567,8 345,2\n223,1 167,5 845,9\n423,7 367,3 145,1\n523,2 867,4 245,6\n"
    with pytest.raises(StatreportError, match="'separator'"):
        load(text)
    assert load(text, separator="space").matrix[0].tolist() == [123.4, 567.8, 345.2]


@pytest.mark.parametrize("top", ["a b c\n", "town a b c\n", "Table 1: some towns in the year 2020\ntown a b c\n"])
def test_titles_and_names_may_have_spaces_in_spaced_text(load, top):
    data = load(top + SPACED.replace('"', ""))
    assert (data.matrix.tolist(), list(data.cases), list(data.variables)) == (NUMBERS, CASES, ABC)


def test_a_row_called_units_gives_any_units(load):
    data = load(HEADER + "jednotka;osob na byt;index;na 1000 ob.\n" + BODY)
    assert (list(data.variables), data.columns[2].unit) == (ABC, "index")


def test_years_head_values_of_which_some_resemble_years(load):
    data = load("town;2015;2016\nA;482;2910\nB;1548;348\nC;1870;2330\nD;1839;2752\n")
    assert (list(data.variables), data.n) == (["2015", "2016"], 4)


def test_three_numbers_in_nearly_even_steps_are_no_header(load):
    assert load("A,1115.31,601.41,103.58\nB,789.55,1804.01,2220.22\nC,5.75,2853.79,2742.29\n").n == 3


def test_lettered_cases_of_one_variable_are_no_footnotes(load):
    assert load("answer;share\na) yes;1,1\nb) no;1,5\nc) maybe;0,9\nSource: GUS;2020\n").n == 3


def test_data_that_resemble_years_stay_data(load):
    assert load("n;a;b;c\nA;1900;2000;2100\nB;1500;2500;2200\nC;1700;2300;900\n").n == 3
    assert load("n;a;b\nA;1;2\nB;3;5\n\nC;1900;2000\nD;4;1\n").n == 4


def test_a_cross_table_with_numbers_for_names(load):
    assert load(";1;2;3\n1;10;4;3\n2;5;12;6\n3;1;7;20\n", "counts").matrix.tolist() == [
        [10, 4, 3],
        [5, 12, 6],
        [1, 7, 20],
    ]


def test_eurostat_bulk_download(save):
    text = "freq,unit,sex,age,geo\\TIME\t2019 \t2020 \nA,PC,T,Y15,AT\t1.5 \t2.5 b\nA,PC,T,Y15,BE\t3 \t2.1 \n"
    assert prepare(save(text, "rate.tsv"), DataOptions()).values.to_dict("list") == {
        "2019": [1.5, 3],
        "2020": [2.5, 2.1],
    }


def test_units_reach_the_columns(load):
    data = load(HEADER + ";[kg];(m);-\n" + BODY, units="c=ks", rename="a=váha")
    assert [(c.name, c.original, c.unit) for c in data.columns[1:]] == [
        ("váha", "a", "kg"),
        ("b", "b", "m"),
        ("c", "c", "ks"),
    ]


def test_options_override_the_layout(load):
    two = HEADER + BODY + "\nkraj;x;y\nA;1;2\nB;4;5\n"
    assert load(two, range="A7:C9").values.to_dict("index") == {"A": {"x": 1, "y": 2}, "B": {"x": 4, "y": 5}}
    assert load(two, range="b1:c3").matrix.tolist() == [[1.5, 20], [2.5, 10]]
    assert load("2019,2020,2021\n" + BARE, header="no").n == 5
    assert list(load("7,3,5\n" + BARE, header="yes").variables) == ["7", "3", "5"]
    assert load("a:b\n1:2\n3:5\n", separator=":").matrix.tolist() == [[1, 2], [3, 5]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEADER + BODY.replace("10", "1O"), ["Row 3", "Brno", "'1O'", "'b'"]),
        (HEADER + BODY.replace("1,5", "l,5"), ["Row 2", "Praha", "'l,5'"]),
        (HEADER + BODY.replace("0,5;60;4", "x1;y2;z3"), ["Row 5", "x1"]),
        ("n;x\nA;2O,5\nB;2,5\nC;4\n", ["Row 2", "2O,5"]),
        ("n;x\nA;2,5\nB;oops\nC;4\nD;5\n", ["Row 3", "oops"]),
        ("n;x\nA;2,5\nB;3\nC;4\nD;oops\n", ["Row 5", "oops"]),
        ("1,abc,3\n" + BARE, ["Row 1", "abc"]),
        (HEADER + BODY.replace("2,5", "2.5"), ["Row 3", "decimal mark"]),
        (HEADER + BODY.replace("2,5", "2.5.2024"), ["Row 3", "2.5.2024"]),
        (HEADER + BODY.replace("2,5", ">0,1"), ["Row 3", ">0,1"]),
        ("n;x\nA;>0,1\nB;>0,1\nC;>0,1\nD;0,3\nE;0,4\nF;>0,1\n", ["Row 2", ">0,1", "3 more"]),
        (HEADER + BODY + HEADER + BODY, ["Row 6"]),
        (HEADER + BODY.replace("10;7", "10;7;9"), ["Row 3", "5 against 4"]),
        (each_line(HEADER + BODY, "{};").replace("10;7;", "10;7;9;"), ["Row 3"]),
        ("a b c\n1 2 3\n4 5\n7 8 10\n2 2 1\n", ["Row 3", "2 against 3"]),
        ("town,a,b,c\n" + COMMAS.replace("Brno", '"Brno'), ["Row 3", "quotation"]),
        (HEADER, ["two cases"]),
        ("\n\n ;\n", ["no table"]),
    ],
)
def test_refusals_name_the_place(load, text, words):
    with pytest.raises(StatreportError) as refusal:
        load(text)
    assert all(word in str(refusal.value) for word in words), str(refusal.value)


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("range", "4B"),
        ("range", "C9:A1"),
        ("separator", "ab"),
        ("decimal", ";"),
        ("encoding", "klingon"),
        ("encoding", "hex"),
        ("sheet", "Data"),
        ("labels", "1-2"),
        ("groups", "nothing"),
        ("rename", "a=b"),
    ],
)
def test_a_bad_option_is_pointed_at(load, option, value):
    with pytest.raises(StatreportError) as refusal:
        load(HEADER + BODY, **{option: value})
    assert refusal.value.option == option
