"""The corpora as sheets that oracy's commands take."""

from pathlib import Path

from oracy.sheets.writing import write_table
from recipes.corpora import ADULT_AGE, Folders
from recipes.nict import task_responses, written


def speechocean_sheet(folders: Folders, split: str, every: int = 1) -> Path:
    """Without the text that was read."""
    rows = [
        {
            **{name: clip.row[name] for name in ("speaker", "total", "gender")},
            "id": clip.id,
            "audio": str(clip.path.absolute()),
            "age_group": "child" if int(clip.row["age"]) < ADULT_AGE else "adult",
        }
        for clip in folders.speechocean(split)[::every]
    ]
    write_table(path := folders.work / f"speechocean-{split}-{every}.csv", list(rows[0]), rows)
    return path


def nict_sheet(folders: Folders, *, dev: bool) -> Path:
    rows = [
        {
            "speaker": one.interview,
            "prompt": one.prompt,
            "score": one.level,
            "transcript": written(one.said),
        }
        for one in task_responses(folders)
        if one.is_dev == dev
    ]
    write_table(path := folders.work / f"nict-{'dev' if dev else 'train'}.csv", list(rows[0]), rows)
    return path
