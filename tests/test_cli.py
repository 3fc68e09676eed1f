import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from praatio.textgrid import openTextgrid

from oracy.features import FEATURES
from tests.commands import lines_of, oracy_command, rows_of
from tests.sounds import RATE, SAMPLE, save, silence


@pytest.fixture(autouse=True)
def class_folder(tmp_path, monkeypatch, speech):
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir()
    save("class/a.wav", speech[: 10 * RATE])
    Path("class/b.mp3").write_text("not audio")
    save("class/c.wav", silence(2))


def test_the_command_gives_the_librarys_result(answer):
    run = oracy_command("score", SAMPLE, "-o", "out.jsonl")
    assert (run.exit_code, run.stdout) == (0, "")
    assert lines_of("out.jsonl") == [answer.to_dict() | {"audio": str(SAMPLE)}]


def test_every_input_gets_one_row_in_order_and_the_batch_goes_on():
    run = oracy_command("score", "missing.wav", "class", "-o", "out.csv")
    assert run.exit_code == 1
    assert [
        (Path(row["id"]).as_posix(), row["status"], row["reason"]) for row in rows_of("out.csv")
    ] == [
        ("missing.wav", "error", "unreadable"),
        ("class/a.wav", "scored", ""),
        ("class/b.mp3", "error", "unreadable"),
        ("class/c.wav", "not_scorable", "no_speech"),
    ]
    assert "b.mp3: The file is not audio" in run.stderr


def test_the_three_formats_agree_and_keep_the_sheets_columns():
    Path("class/s.csv").write_text(
        "ID,Audio,Score,level,Notes\n007,a.wav,4,B1,=1+1\n008,c.wav,,,\n"
    )
    for suffix in ("jsonl", "csv", "xlsx"):
        assert oracy_command("score", "class/s.csv", "-o", f"out.{suffix}").exit_code == 0
    line, row = lines_of("out.jsonl")[0], rows_of("out.csv")[0]
    header, first, second = openpyxl.load_workbook("out.xlsx").active.values
    cells = dict(zip(header, first, strict=True))
    assert list(header) == list(row)
    assert line["id"] == row["id"] == cells["id"] == "007"
    assert line["traits"]["fluency"] == float(row["trait_fluency"]) == cells["trait_fluency"]
    assert line["interval"][1] == float(row["interval_high"]) == cells["interval_high"]
    assert line["features"]["word_count"] == float(row["word_count"]) == cells["word_count"]
    assert (line["human_score"], line["level"], line["input_level"]) == (4, None, "B1")
    assert (line["Notes"], row["Notes"], cells["Notes"]) == ("=1+1", "'=1+1", "=1+1")
    assert second[header.index("score")] is None


def test_output_can_be_corrected_and_scored_again():
    Path("s.csv").write_text("id,audio,score\n=1,class/a.wav,4\n")
    oracy_command("score", "s.csv", "-o", "elsewhere/first.csv")
    first = Path("elsewhere/first.csv")
    first.write_bytes(first.read_bytes().replace(b"the sea", b"the see"))
    assert oracy_command("score", first, "-o", "second.csv").exit_code == 0
    [before], [after] = rows_of(first), rows_of("second.csv")
    assert list(after) == list(before)
    assert (after["id"], after["human_score"]) == ("'=1", "4.0")
    assert "the see" in after["transcript"]


def test_a_person_gets_a_table_in_which_names_are_only_text(answer):
    shutil.copy(SAMPLE, "[bold]x.opus")
    run = oracy_command("score", "[bold]x.opus", "class/c.wav")
    assert run.exit_code == 0
    assert "[bold]x.opus" in run.stdout
    assert f" {answer.score:.0f} " in run.stdout
    assert "Check that the microphone is on" in run.stdout


def test_a_channel_can_be_chosen(speech):
    save("stereo.wav", [silence(6), speech[: 6 * RATE]])
    for channel, status in [(1, "not_scorable"), (2, "scored"), (3, "error")]:
        oracy_command("score", "stereo.wav", "--channel", channel, "-o", "out.jsonl")
        assert lines_of("out.jsonl")[0]["status"] == status


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("score class -o out.pdf", ".csv, .xlsx or .jsonl"),
        ("score s.csv -o s.csv", "is an input"),
        ("score missing.csv", "cannot be opened"),
        ("score empty", "no recordings"),
        ("score class --jobs 0", "--jobs"),
        ("features class", "-o FILE"),
    ],
)
def test_a_wrong_call_exits_with_2_and_harms_nothing(arguments, cause):
    Path("s.csv").write_text("audio\nclass/a.wav\n")
    Path("empty").mkdir()
    run = oracy_command(*arguments.split())
    assert run.exit_code == 2
    assert cause in run.stderr
    assert Path("s.csv").read_text() == "audio\nclass/a.wav\n"


def test_textgrids_hold_every_tier(answer):
    assert oracy_command("transcribe", SAMPLE, "class/c.wav", "-o", "grids").exit_code == 0
    grid = openTextgrid("grids/synthetic-answer.TextGrid", includeEmptyIntervals=False)
    assert list(map(tuple, grid.getTier("words").entries)) == [
        (w.start, w.end, w.text) for w in answer.words
    ]
    assert len(grid.getTier("pauses").entries) == answer.features["pause_count"]
    for name in (
        "syllables",
        "phones",
        "tone units",
        "prominence",
        "tone choice",
        "relative pitch",
    ):
        assert grid.getTier(name).entries
    assert openTextgrid("grids/c.TextGrid", False).maxTimestamp == 2


def test_transcripts_stay_in_their_folder_and_overwrite_no_ones_work():
    Path("s.csv").write_text("id,audio\n../up,class/a.wav\nx,class/a.wav\nX,class/a.wav\n")
    command = ("transcribe", "s.csv", "-o", "texts", "--format", "txt")
    oracy_command(*command)
    Path("texts/x.txt").write_text("corrected by a teacher")
    oracy_command(*command)
    assert {path.name for path in Path("texts").iterdir()} == {
        "_up.txt",
        "x.txt",
        "X (2).txt",
        "x.new.txt",
    }
    assert Path("texts/x.txt").read_text() == "corrected by a teacher"
    oracy_command(*command, "--overwrite")
    assert "small city" in Path("texts/x.txt").read_text()


def test_features_are_written_and_listed(answer):
    oracy_command("features", SAMPLE, "-o", "out.csv")
    [row] = rows_of("out.csv")
    assert {name: float(row[name]) if row[name] else None for name in FEATURES} == answer.features
    assert (
        "mean_pause_duration (s; lower is better; alias silmean"
        in oracy_command("features", "--list").stdout
    )


def test_the_cache_is_shown_cleared_and_can_be_avoided():
    oracy_command("score", "class/c.wav", "--no-cache")
    assert "0 analyses" in oracy_command("cache").stdout
    oracy_command("score", "class")
    assert "2 analyses" in oracy_command("cache").stdout
    assert "0 analyses" in oracy_command("cache", "--clear").stdout


def test_help_loads_no_runtime():
    check = "import sys, oracy.cli; sys.exit(bool({'numpy', 'onnxruntime'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
