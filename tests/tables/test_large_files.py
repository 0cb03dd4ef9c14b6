"""Past a few megabytes, pandas reads in parallel and chardet sees only a sample."""

import numpy as np
import pandas as pd
import pytest

from course import TableError, read_table
from course.tables import files

ROWS = [f"{i % 97}.25,{i % 89}.5,{'x' * 90}\n" for i in range(60_000)]


@pytest.mark.parametrize(
    "top", ["a,b,c\n", "Title\n\nMade up\n\na,b,c\n", '"a\n(cm)",b,c\n', '"Two\nlines"\na,b,c\n']
)
@pytest.mark.parametrize("middle", ["", "\n", "n/a,,x\n", '1.5,2.5,"x\ny"\n'])
def test_a_large_file_reads_like_its_windows_twin(tmp_path, top, middle):
    text = top + "".join(ROWS[:30_000]) + middle + "".join(ROWS[30_000:])
    (tmp_path / "unix.csv").write_text(text, newline="\n")
    (tmp_path / "windows.csv").write_text(text, newline="\r\n")
    unix, windows = (read_table(tmp_path / name).data for name in ("unix.csv", "windows.csv"))
    pd.testing.assert_frame_equal(unix, windows)
    assert unix["b"].sum() == (np.arange(60_000) % 89 + 0.5).sum() + 2.5 * ("2.5" in middle)


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16", "utf-16-le"])
def test_the_sample_may_end_anywhere(tmp_path, monkeypatch, encoding):
    path, place = tmp_path / "a.csv", "北京市上海市广东省"
    path.write_text("c,a,b\n" + "".join(f"{place},{i}.5,{i % 7}.5\n" for i in range(400)), encoding)
    for size in range(4000, 4012):
        monkeypatch.setattr(files, "SAMPLED", size)
        assert read_table(path).data["c"][399] == place


def test_a_letter_beyond_the_sample_is_read_or_asked_about(tmp_path):
    text = "a,b,c\n" + "".join(ROWS) + "1.5,2.5,Gabès\n"
    (tmp_path / "a.csv").write_text(text, "utf-8")
    assert read_table(tmp_path / "a.csv").data["c"].iloc[-1] == "Gabès"
    (tmp_path / "a.csv").write_text(text, "cp1252")
    with pytest.raises(TableError, match="encoding="):
        read_table(tmp_path / "a.csv")
