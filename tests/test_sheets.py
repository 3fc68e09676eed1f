import csv
import unicodedata

import openpyxl
import pytest

from oracy.cli.inputs import responses_in
from oracy.core.errors import SheetError
from oracy.sheets.responses import response_sheet, responses_in_sheet
from oracy.sheets.writing import write_table
from oracy.studies.rated import groups_of, speakers_of
from tests.commands import write_sheet

CLEAN = "id,audio,score,class\n007,José.wav,3.5,7b\n8,b.wav,B1,\n"


def responses_of(path):
    return responses_in_sheet(response_sheet(path))


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "sheet.csv").write_bytes(text.encode(encoding))
    return responses_of(tmp_path / "sheet.csv")


def workbook(path, **tabs):
    book = openpyxl.Workbook()
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(path)
    return path


def test_a_clean_sheet(tmp_path):
    assert [(r.id, r.audio, r.extras) for r in read(tmp_path, CLEAN)] == [
        ("007", tmp_path / "José.wav", {"human_score": 3.5, "class": "7b"}),
        ("8", tmp_path / "b.wav", {"human_score": "B1", "class": None}),
    ]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN, "cp1252"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace("\n", "\r\n"), "utf-8"),
        (CLEAN.replace("\n", "\r"), "utf-8"),
        ("sep=;\n" + CLEAN.replace(",", ";").replace("3.5", "3,5"), "utf-8"),
        ("Audio\nSpring term, class 7\n\n" + CLEAN + ",,,\n\n", "utf-8"),
        (CLEAN.replace("id,audio,score", ' ID , "Audio", SCORE '), "utf-8"),
        (CLEAN.replace("\n", ",,\n"), "utf-8"),
        (CLEAN.replace("B1,", "B1"), "utf-8"),
        (CLEAN + "\nClass average:,,3.25,\n", "utf-8"),
        (CLEAN.replace("3.5", "３．５"), "utf-8"),
    ],
)
def test_sheets_as_people_save_them(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == read(tmp_path, CLEAN)


def test_a_workbook_reads_like_its_csv(tmp_path):
    rows = [
        ["Title"],
        [],
        ["id", "audio", "score", "class"],
        ["007", "José.wav", 3.5, "7b"],
        [8, "b.wav", "B1"],
    ]
    path = workbook(tmp_path / "a.xlsx", notes=[["nothing here"]], marks=rows)
    assert responses_of(path) == read(tmp_path, CLEAN)


def test_a_merged_cell_belongs_to_each_of_its_rows(tmp_path):
    path = workbook(
        tmp_path / "a.xlsx", marks=[["speaker", "audio"], ["Mei", "a.wav"], [None, "b.wav"]]
    )
    book = openpyxl.load_workbook(path)
    book["marks"].merge_cells("A2:A3")
    book.save(path)
    assert [response.extras["speaker"] for response in responses_of(path)] == ["Mei", "Mei"]


def test_a_workbook_with_two_classes_is_not_half_read(tmp_path):
    path = workbook(
        tmp_path / "a.xlsx", first=[["audio"], ["a.wav"]], second=[["id", "audio"], [1, "b.wav"]]
    )
    with pytest.raises(SheetError, match="first, second"):
        responses_of(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header"),
        ("a.wav,3\nb.wav,4\n", "no header"),
        ("id,audio\n", "no rows"),
        ("id,file\n1,a.wav\n", "no column named audio"),
        ("audio,Audio\na.wav,b.wav\n", "two columns named audio"),
        ("id,audio\n1,a.wav\n1,b.wav\n", "Rows 2 and 3 .* share the id 1"),
        ("audio,transcript\na.wav,well, I think\n", "more cells than the header"),
        ('audio,transcript\na.wav,"well\nb.wav,so\n', "unclosed quote"),
    ],
)
def test_a_doubtful_sheet_names_the_cause(tmp_path, text, cause):
    with pytest.raises(SheetError, match=cause):
        read(tmp_path, text)


@pytest.mark.parametrize(
    "start",
    [
        "",
        ".\\",
        "..\\class\\",
        "C:\\Users\\Ana\\Desktop\\7b\\",
        "\\\\school\\staff\\7b\\",
        "{here}/",
    ],
)
@pytest.mark.parametrize("write", [str, str.upper, '"{}"'.format])
def test_paths_written_on_another_system_are_found(tmp_path, start, write):
    names = ["week 1/José.wav", "week 2/José.wav", "week 2/王芳 مريم.m4a"]
    files = [tmp_path / "class" / unicodedata.normalize("NFD", name) for name in names]
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    start = start.format(here=tmp_path / "class")
    rows = [[write(start + name.replace("/", "\\"))] for name in names]
    found = responses_of(workbook(tmp_path / "class" / "a.xlsx", marks=[["audio"], *rows]))
    assert [response.audio.resolve() for response in found] == files


def test_a_missing_recording_is_not_replaced_by_one_of_the_same_name(tmp_path):
    (tmp_path / "mei.wav").touch()
    for cells in ("C:\\7a\\mei.wav\nC:\\7b\\mei.wav", "/gone/mei.wav", "gone\\mei.wav"):
        assert not any(response.audio.exists() for response in read(tmp_path, f"audio\n{cells}"))


def test_a_folder_gives_its_recordings_in_order(tmp_path, capsys):
    for name in ("b.WAV", "a/c.m4a", "._b.wav", ".trash/d.wav", "notes.txt", "mei.dat"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = responses_in(str(tmp_path), None)
    assert [response.audio for response in found] == [tmp_path / "a/c.m4a", tmp_path / "b.WAV"]
    assert capsys.readouterr().err.endswith(f"like a recording: {tmp_path / 'mei.dat'}.\n")


def test_text_never_becomes_a_formula(tmp_path):
    cells = ["=1+1", "{=1+1}", "@SUM(A1)", "-2+3", "-2.5", "007", -1.5]
    for name in ("a.csv", "a.xlsx"):
        write_table(tmp_path / name, ["=x"], [{"=x": cell} for cell in cells])
    with (tmp_path / "a.csv").open() as file:
        written = [cell for [cell] in csv.reader(file)]
    assert written == ["'=x", "'=1+1", "{=1+1}", "'@SUM(A1)", "'-2+3", "-2.5", "007", "-1.5"]
    column = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A"]
    assert [cell.value for cell in column] == ["=x", *cells]
    assert [cell.data_type for cell in column] == [*"sssssssn"]


def test_a_failed_write_keeps_the_earlier_file(tmp_path):
    (tmp_path / "a.xlsx").write_text("earlier")
    with pytest.raises(SheetError, match="does not fit"):
        write_table(tmp_path / "a.xlsx", ["id", "text"], [{"id": "1", "text": "word " * 7000}])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_response_that_only_looks_like_a_summary_is_kept(tmp_path):
    assert len(read(tmp_path, "id,audio,score\nMean,mean.wav,3\nTotal,,\n")) == 2
    assert len(read(tmp_path, "transcript,score\naverage,3\n")) == 1


def test_one_speaker_may_be_typed_in_several_ways(tmp_path):
    names = ["José Ruiz", "JOSÉ  RUIZ", unicodedata.normalize("NFD", "José\xa0Ruiz"), "Jose Ruiz"]
    sheet = response_sheet(write_sheet(tmp_path / "a.csv", speaker=names))
    assert speakers_of(sheet) == ["josé ruiz"] * 3 + ["jose ruiz"]
    assert groups_of(sheet, ["speaker"])["speaker"] == ["José Ruiz"] * 3 + ["Jose Ruiz"]
