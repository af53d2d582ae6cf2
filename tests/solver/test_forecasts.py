import pandas as pd
import pytest
from numpy.testing import assert_allclose

from perfwidgets import experts, rules
from perfwidgets.forecasts import limits

CLEAN = "race,Ann Lee,Bo,won\nNorth,0.62,0.5,1\nSouth,0.1,0.25,0\nEast,1,0.8,1\n"
REPORTS = [[0.62, 0.5], [0.1, 0.25], [1, 0.8]]
LONG = {"event": "race", "forecaster": "who", "probability": "p"}


def read(text, **options):
    return experts.read_forecasts(text.encode(), **options)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "Who won, 2024\nsep=,\n\n" + CLEAN.replace("\nSouth", "\n\n,,,\nSouth"),
        CLEAN.replace("0.62", "62%").replace("0.25", '"25,0 %"'),
        CLEAN.replace(",1\n", ",Yes\n").replace(",0\n", ",FALSE\n"),
        CLEAN.replace("won", " WON "),
        CLEAN.replace("\n", ",\n"),
        "".join(f"{k or ''},{line}\n" for k, line in enumerate(CLEAN.splitlines())),
    ],
)
def test_every_way_of_saving_gives_the_clean_result(text, tmp_path):
    (tmp_path / "f.csv").write_bytes(text.encode())
    found = experts.read_forecasts(tmp_path / "f.csv", outcome="won")
    assert (found.forecasters, found.events) == (("Ann Lee", "Bo"), ("North", "South", "East"))
    assert_allclose(found.reports, REPORTS)
    assert found.outcomes.tolist() == [1, 0, 1]


def test_a_dataframe_and_a_long_table():
    wide = pd.DataFrame(REPORTS, columns=["a", "b"]).assign(
        race=["n", "s", "e"], won=[True, False, True]
    )
    long = wide.melt(["race", "won"], var_name="who", value_name="p")
    assert_allclose(experts.read_forecasts(wide).reports, REPORTS)
    assert_allclose(experts.read_forecasts(long, **LONG).reports, REPORTS)
    picked = read(long.to_csv(index=False), forecasters=["B"], **LONG)
    assert picked.reports.tolist() == [[0.5], [0.25], [0.8]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("0.25", "O.25"), "Row 3, column 'Bo': 'O.25'"),
        (CLEAN.replace("0.25", "25"), "Row 3, column 'Bo': '25'"),
        (CLEAN.replace("0.25", "0,25"), "Row 3: it has more cells than the header"),
        (CLEAN.replace(",0\n", ",maybe\n"), "Row 3, column 'won': 'maybe'"),
        (CLEAN.replace("Ann Lee", "bo"), "2 columns are named"),
        (CLEAN.replace("South", '"South'), "stray quote"),
        ("week,a,won\n1,0.3,1\n2,0.4,0\n", "Row 3, column 'week'.*forecasters="),
        ("a,won,result\n0.3,1,1\n", "Which of 'won', 'result'"),
        ("a,b\n0.3,1\n", "outcome="),
        ("race,who,p,won\nn,a,0.7,1\nn,b,0.6,1\ns,a,0.2,0\ns,b,0.1,0\n", "long table"),
        ("race,a,b,won\nn,0.7,>99%,1\ns,0.2,<1%,0\n", "column 'b': '>99%'"),
        ("a,won\n", "No event"),
        ("", "No header"),
    ],
)
def test_a_doubtful_file_is_refused_by_row_and_column(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_faults_in_a_long_table():
    start = "race,who,p,won\nn,a,0.6,1\n"
    with pytest.raises(ValueError, match=r"Row 3.*twice"):
        read(start + "n,a,0.5,1\n", **LONG)
    with pytest.raises(ValueError, match="not the outcome that"):
        read(start + "n,b,0.5,0\n", **LONG)
    with pytest.raises(ValueError, match="'b' has no forecast for 'n'"):
        read(start + "s,a,0.5,0\ns,b,0.5,0\n", **LONG, missing="refuse")


def test_whatever_is_left_out_is_reported():
    text = CLEAN.replace("0.25", "") + "West,0.3,0.4,\n"
    skipped, filled = read(text, missing="skip"), read(text, missing="half")
    assert skipped.events == ("North", "East")
    assert "no outcome: row 5" in repr(skipped)
    assert "empty forecast: row 3" in repr(skipped)
    assert "Filled in 0.5 for 1 of the 6 forecasts." in filled.notes
    assert filled.reports[1].tolist() == [0.1, 0.5]
    assert read("week,a,won\n1,0.3,1\n2,0.4,0\n", forecasters=["a"]).forecasters == ("a",)


def test_huge_files_are_refused(tmp_path):
    with pytest.raises(ValueError, match="rows; the limit is"):
        read("a,won" + "\n" * (limits.MAX_ROWS + 2))
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="the limit is"):
        experts.read_forecasts(tmp_path / "big.csv")


def test_the_leaderboard_and_its_csv():
    found = read(CLEAN.replace("Ann Lee", "=1+1"))
    board = experts.leaderboard(found, rules.Brier())
    assert board.mean_score[0] == pytest.approx(1 - 2 * (0.38**2 + 0.1**2) / 3)
    assert experts.to_csv(board).splitlines()[1].startswith("'=1+1,")
    assert "final_weight" not in experts.leaderboard(found, rules.Log())


def test_a_percent_sign_in_a_name():
    assert read("Always 50%,won\n0.5,1\n0.5,0\n").reports.tolist() == [[0.5], [0.5]]
    assert read("Win (%),won\n62,1\n0.5,0\n10%,0\n").reports.tolist() == [[0.62], [0.005], [0.1]]
    assert read("Win%,won\n0.62%,1\n").reports.tolist() == [[0.0062]]
    with pytest.raises(ValueError, match=r"does 0.62 mean 0.62% or 62%"):
        read("Win%,won\n0.62,1\n0.3,0\n")


def test_a_long_table_is_known_by_its_header():
    rows = ["9:01,n,a,0.7,1", "9:02,n,b,0.6,1", "9:03,s,a,0.2,0", "9:04,s,b,0.1,0"]
    found = read("\n".join(["Timestamp,event,forecaster,probability,outcome", *rows]))
    assert (found.forecasters, found.reports.tolist()) == (("a", "b"), [[0.7, 0.6], [0.2, 0.1]])
    with pytest.raises(ValueError, match="long table"):
        read("\n".join(["Timestamp,what,who,says,outcome", *rows]))


@pytest.mark.parametrize(
    ("text", "message", "options"),
    [
        (
            "a,outcome,resolution\n0.9,NO,YES\n0.2,YES,NO\n",
            "Which of 'outcome', 'resolution'",
            {"outcome": "resolution"},
        ),
        (
            "a,weight,resolved,won\n0.9,0.5,1,1\n0.2,1,1,0\n",
            "called 'weight', 'resolved'",
            {"forecasters": ["a"]},
        ),
        (
            "p_home,p_draw,p_away,won\n0.9,0.05,0.05,1\n0.2,0.33,0.46,0\n",
            "sum to 1",
            {"forecasters": ["p_home"]},
        ),
    ],
)
def test_columns_that_may_be_something_else_are_asked_about(text, message, options):
    with pytest.raises(ValueError, match=message):
        read(text)
    found = read(text, **options)
    assert (found.reports.tolist(), found.outcomes.tolist()) == ([[0.9], [0.2]], [1, 0])
