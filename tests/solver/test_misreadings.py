"""Ordinary files that are easy to misread, each with its right value. All are made up."""

import csv
import io
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from perfwidgets import InputError, experts, rules
from tests.solver import workbooks


def saved(text):
    return text.replace(" / ", "\n").encode() if isinstance(text, str) else text


def read(text, ends=None, **options):
    return experts.read_forecasts(saved(text), resolutions=saved(ends), **options)


def scores(data):
    board = experts.leaderboard(data, rules.Brier())
    return dict(zip(board.forecaster, board.mean_score.round(6), strict=True))


def notes(data):
    return " ".join(data.notes)


@pytest.mark.parametrize("book", workbooks.KINDS)
@pytest.mark.parametrize("first", [60, "60%"])
def test_a_cell_has_the_percentage_that_it_shows(book, first):
    data = read(book(S=[[], ["", "ann (%)", "won"], ["", first, 1], ["", "90%", 1]]))
    assert scores(data) == {"ann (%)": 0.83}


@pytest.mark.parametrize("book", workbooks.KINDS)
def test_stray_cells_are_passed_over_or_refused_at_once(book):
    table = {(0, 0): "ann", (0, 1): "won", (1, 0): 0.9, (1, 1): 1}
    assert scores(read(book(S=table | {(2, 200): "note", (4999, 0): 0.5}))) == {"ann": 0.98}
    far = (2, 255), (65_000, 0)
    content = book(
        S=table | dict.fromkeys(far if book is workbooks.xls else [(2, 16_383), (4999, 0)], "x")
    )
    tracemalloc.start()
    with pytest.raises(InputError, match=r"6 filled cells, but they reach row .* Delete the stray"):
        read(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6


PERCENTAGES = "question,user,probability (%),won / q,a,60,1 / q,b,0.7,1 / r,a,30,0"


def test_one_person_on_another_scale_is_asked_about():
    with pytest.raises(InputError, match=r"row 3, column 'probability \(%\)', does 0.7 mean"):
        read(PERCENTAGES)
    assert read(PERCENTAGES, scale="percentages").reports[0] == pytest.approx([0.6, 0.007])
    own = read(PERCENTAGES + " / r,b,45,0")
    assert "Check row 3, column 'probability (%)': '0.7' is taken to be under 1%" in notes(own)


def test_a_scale_is_found_from_the_cells_only_if_they_leave_no_doubt():
    start = "question,user,probability,won / q,a,{},1 / r,a,{},0 / s,a,{},1".format
    assert read(start(60, 1, 90)).reports.ravel() == pytest.approx([0.6, 0.01, 0.9])
    assert "Read 'probability' as percentages." in read(start(60, 1, 90)).notes
    for cells, message in [((60, 0.2, 90), "does 0.2 mean"), ((1.8, 2.5, 3), "not a probability")]:
        with pytest.raises(InputError, match=message):
            read(start(*cells))


@pytest.mark.parametrize(
    ("early", "late", "order"),
    [
        ("13. 1. 2026", "1. 2. 2026", "day"),
        ("Tue 13/1/2026", "Sun 1/2/2026", "day"),
        ("09:00 13/1/2026", "08:00 1/2/2026", "day"),
        ("1/13/2026 9:05 pm", "2/1/2026 9:05 am", "month"),
        ("2026/01/05 11:14:03 AM EST", "2026/01/05 12:14:03 PM EST", "year"),
        ("2026-01-05 13:00 EST", "2026-01-05 11:00 PST", "year"),
        ("Tuesday, 13th of January 2026 at 3pm", "Sunday, 1st of February 2026", "day"),
        ("20260113", "20260201", "year"),
    ],
)
def test_a_column_has_one_date_format(early, late, order):
    text = f'event,user,prob,at,won / q,a,0.9,"{late}",1 / q,a,0.2,"{early}",1'
    assert (data := read(text, time="at")).reports.tolist() == [[0.9]]
    assert f"The dates in 'at' have the {order} first." in data.notes


def test_dates_with_two_fair_readings_or_none_are_asked_about():
    text = "event,user,prob,at,won / q,a,0.2,{},1 / q,a,0.9,{},1".format
    with pytest.raises(InputError, match=r"row 2, column 'at', '25-12-30' could.*dates="):
        read(text("25-12-30", "26-01-02"), time="at")
    for order, last in [("year first", 0.9), ("day first", 0.2)]:
        assert read(text("25-12-30", "26-01-02"), time="at", dates=order).reports[0, 0] == last
    with pytest.raises(InputError, match="is not a full time, like the others"):
        read(text("13/01/2026", "01/14/2026"), time="at")


LATE = (
    "question,user,probability,created_at / q,ann,0.7,2026-01-05 10:00 / q,bo,0.6,2026-02-01 23:00"
    " / q,cheat,1,2026-03-01 09:00 / q,ann,1,2026-02-02 00:01"
)


@pytest.mark.parametrize(
    ("known", "expected"),
    [
        ("2026-02-01", {"ann": 0.82, "bo": 0.68}),
        ("1 Feb 2026 00:00:00", {"ann": 0.82, "bo": 0.68}),
        ("2026-02-01 12:00", {"ann": 0.82}),
        ("2026-02-01 22:00-02:00", {"ann": 0.82, "bo": 0.68}),
        ("", {"ann": 1, "cheat": 1, "bo": 0.68}),
    ],
)
def test_forecasts_made_after_the_outcome_are_left_out(known, expected):
    ends = f"question,outcome,resolved_at / q,1,{known}"
    joined = pd.read_csv(io.BytesIO(saved(LATE))).assign(outcome=1, resolved_at=known)
    for data in (read(LATE, ends), read(joined), read(LATE, ends, time="created_at")):
        assert scores(data) == expected
        assert (f"Left out {4 - len(expected)} made after the outcome" in notes(data)) == bool(
            known
        )
    assert scores(read(LATE, ends, time="created_at", late="keep"))["cheat"] == 1


def test_lateness_is_never_guessed_at():
    with pytest.raises(InputError, match=r"'01/02/2026' could.*too late"):
        read(LATE, "question,outcome,resolved_at / q,1,01/02/2026")
    with pytest.raises(InputError, match=r"holds dates and 'resolved_at' holds numbers"):
        read(LATE, "question,outcome,resolved_at / q,1,1769904000")
    untimed = read("question,user,prob,outcome,resolved_at / q,a,0.5,1,2026-02-01")
    assert "none can be left out as late" in notes(untimed)


def with_columns(**formulas):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.random((30, 3)).round(2), columns=[*"ABC"])
    return table.assign(won=rng.integers(2, size=30)).assign(**formulas).round(3)


COMPUTED = {
    "Average": lambda x: x[[*"ABC"]].mean(axis=1),
    "Median": lambda x: x[[*"ABC"]].median(axis=1),
    "A Brier": lambda x: (x.A - x.won) ** 2,
    "B score": lambda x: 1 - 2 * (x.B - x.won) ** 2,
    "C error": lambda x: abs(x.C - x.won),
}


def test_computed_columns_never_become_forecasters():
    data = read(with_columns(**COMPUTED))
    assert scores(data) == scores(read(with_columns()))
    assert "computed from others: 'Average', 'Median', 'A Brier'" in notes(data)
    for formula in list(COMPUTED.values())[:4]:
        with pytest.raises(InputError, match=r"forecaster called 'X', or is that computed"):
            read(with_columns(X=formula))
    guest = with_columns(Crowd=np.linspace(0, 1, 30))
    with pytest.raises(InputError, match=r"called 'Crowd'.*forecasters="):
        read(guest)
    assert read(guest, forecasters=["A", "Crowd"]).forecasters == ("A", "Crowd")
    assert "Copy" in read(with_columns(Copy=lambda x: x.A)).forecasters


def test_rows_that_name_nobody_are_left_out_of_a_file_and_a_dataframe_alike():
    text = "question,user,prob,won / q,Nan,0.9,1 / q,NULL,0.8,1 / q,,0.1,1 / ,Nan,0.5,0"
    for source in (text, pd.read_csv(io.BytesIO(saved(text)))):
        assert scores(data := read(source)) == {"Nan": 0.98}
        assert "Left out 2 that name no forecaster" in notes(data)
        assert "Left out 1 that name no event" in notes(data)


@pytest.mark.parametrize(
    ("name", "encoding", "garbled"), [("Иван", "cp1251", "Èâàí"), ("Łukasz", "cp1250", "£ukasz")]
)
def test_text_that_is_not_unicode(name, encoding, garbled):
    text = f"question,user,prob,won\nq,Ann,0.5,1\nq,{name},0.9,1"
    said = notes(read(text.encode(encoding)))
    assert f"not Unicode, so it was read as cp1252, which gives {garbled!r}" in said
    assert "encoding=" in said
    for saved_as in (encoding, "utf-8", "utf-16"):
        assert read(text.encode(saved_as), encoding=encoding).forecasters == ("Ann", name)
    assert "Unicode" not in notes(read(text))
    for wrong, message in [("utf-8", "text is not utf-8"), ("klingon", "No encoding is called")]:
        with pytest.raises(InputError, match=message):
            read(text.encode(encoding), encoding=wrong)


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("question,user,answer_option,probability,outcome / q1,u1,1,0.8,1 / q2,u1,1,0.4,0", 0.8),
        *(
            (
                f"question,type,forecaster,probability_yes,resolution / q1,binary,u1,0.8,yes / {x}",
                0.92,
            )
            for x in ("q2,numeric,u1,,41.5", "q2,numeric,u1,0.3,1", "q2,poll,u1,,Paris")
        ),
        (
            "question,user,prob,resolved,outcome / q1,u1,0.8,True,1 / q2,u1,0.4,False,0 / "
            "q3,u1,0.2,True,0",
            0.92,
        ),
    ],
)
def test_what_does_not_bear_on_a_forecast_cannot_get_in_its_way(text, score):
    assert scores(read(text)) == {"u1": score}


@pytest.mark.parametrize(
    "row",
    ["r,a,0.4,-1", "r,a,0.4,0.03", "r,a,O.4,1", "r,a,0.4,1 / r,a,0.5,1", "r,a,0.4,1 / r,b,0.4,0"],
)
def test_faulty_rows_can_be_left_out(row):
    text = f"question,user,prob,won / q,a,0.8,1 / {row}"
    with pytest.raises(InputError, match="faulty='skip'") as refusal:
        read(text)
    assert '''by choosing 'skip' in the menu "Faulty rows"''' in refusal.value.advice
    assert scores(data := read(text, faulty="skip")) == {"a": 0.92}
    assert "Left out 1 faulty, starting at row" in notes(data)


FORM = (
    "Timestamp,Email Address,Name,Will it rain?,Will inflation pass 3%?,Comments"
    " / 2026-01-05 09:00,a@example.org,Ann,20,1,Fun / 2026-01-05 10:00,b@example.org,Bo,60,,"
    " / 2026-01-06 09:00,a@example.org,Ann,90,10,"
)


@pytest.mark.parametrize(
    ("more", "ends"),
    [
        ("", "question,outcome / will it rain?,yes / Will inflation pass 3%?,no"),
        ("", "Will it rain?,Will inflation pass 3%? / yes,no"),
        (" / ,,Outcome,1,0,", None),
        (" / ,,Outcome,1,0, / ,,Average,56.67,5.5,", None),
        (
            " / 2026-02-01 09:00,me@example.org,outcome,100,0, / 2026-02-02 "
            "09:00,c@example.org,Cy,100,0,",
            None,
        ),
    ],
)
def test_a_row_for_each_person(more, ends):
    data = read(FORM + more, ends)
    assert (data.forecasters, data.events) == (
        ("Ann", "Bo"),
        ("Will it rain?", "Will inflation pass 3%?"),
    )
    assert_allclose(data.reports, [[0.9, 0.6], [0.1, np.nan]])
    assert data.outcomes.tolist() == [1, 0]


def test_odds_are_named_and_can_be_read():
    text, options = "match,H,D,A,result / m1,2,4,4,H", {"probability": [*"HDA"]}
    for given in ({}, options):
        with pytest.raises(InputError, match="'H', 'D', 'A' look like a bookmaker's odds"):
            read(text, **given)
    for odds in ("2,4,4", "1.8,3.6,3.6"):  # the second has the bookmaker's margin
        data = read(text.replace("2,4,4", odds), **options, scale="odds")
        assert_allclose(data.reports[0, 0], [0.5, 0.25, 0.25])


def test_tables_are_paired_by_their_cells():
    forecasts = "item,user,prob / rain,a,0.9 / snow,a,0.2"
    for options in ({}, {"event": "item"}):
        assert scores(read(forecasts, "id,outcome / snow,0 / rain,1", **options)) == {"a": 0.95}
    both = "id,parent,outcome / snow,rain,0 / rain,snow,1"
    with pytest.raises(InputError, match="key="):
        read(forecasts, both, event="item")
    assert scores(read(forecasts, both, event="item", key="id")) == {"a": 0.95}


def test_a_column_of_lists_is_a_label():
    table = pd.DataFrame({"tags": [["a"], ["b", "c"]], "ann": [0.9, 0.2], "won": [1, 0]})
    assert scores(read(table)) == {"ann": 0.95}


@pytest.mark.parametrize(("status", "note"), [("Annulled", "1 annulled"), ("open", "no outcome")])
def test_a_status_overrules_the_outcome(status, note):
    data = read(f"Question,Ann,Outcome,Status / a,0.9,1,resolved / b,0.9,0,{status} / c,0.9,1,")
    assert (scores(data), len(data.events)) == ({"Ann": 0.98}, 2)
    assert note in notes(data)


@pytest.mark.parametrize(("chance", "noted"), [(0.8, True), (0.2, False)])
def test_confidence_in_a_pick_is_no_chance_of_yes(chance, noted):
    top = "Question,Student,Pick,Probability,Outcome"
    data = read(f"{top} / a,Ann,No,{chance},No / b,Ann,Yes,0.9,Yes")
    assert scores(data) == {"Ann": 0.95}
    assert ("of the answer in 'Pick'" in notes(data)) == noted


def test_dates_beside_the_outcomes_are_used_or_pointed_out():
    form = "Timestamp,Name,a?,b / 2026-01-13,Bob,0.6,0.5 / 2026-01-25,Bob,1,0"
    ends = "Question,Outcome,{} / a,1,2026-01-20 / b?,0,2026-01-20"
    assert scores(read(form, ends.format("Date known"))) == {"Bob": 0.59}
    assert "If 'Day' says when each outcome was known" in notes(read(form, ends.format("Day")))


def test_a_class_average_is_no_student():
    data = read("Name,a,b / Ann,0.9,0.2 / Bob,0.5,0.4 / Class average,0.7,0.3 / outcome,1,0")
    assert data.forecasters == ("Ann", "Bob")


def test_a_name_is_a_persons_if_it_goes_with_several_questions():
    data = read("Question,Name,Probability,Outcome / a,Ann,0.9,1 / b,Bob,0.4,0 / c,Ann,0.1,0")
    assert scores(data) == {"Ann": 0.98, "Bob": 0.68}


def test_row_numbers_are_no_forecasts():
    with pytest.raises(InputError, match="a forecaster called 'No"):
        read("No.,Question,Ann,Outcome / 1,a,90,1 / 2,b,20,0", scale="percentages")


def test_an_event_that_is_named_only_once_does_not_lose_everyone_else():
    with pytest.raises(InputError, match="fill it down"):
        read("Question,Student,Probability,Outcome / a,Ann,0.9,1 / ,Bob,0.6, / ,Cy,0.7,")


def test_a_row_with_too_many_cells_is_a_fault_that_can_be_left_out():
    content = b"question,Ann,outcome\nrain,0.9,1\nsnow, or hail,0.2,0\nsun,0.4,0"
    with pytest.raises(InputError, match=r"Row 3: it has more cells .* faulty='skip'"):
        experts.read_forecasts(content)
    data = experts.read_forecasts(content, faulty="skip")
    assert (data.events, data.reports.tolist()) == (("rain", "sun"), [[0.9], [0.4]])
    assert "Left out 1 faulty, starting at row 3" in str(data)


@pytest.mark.parametrize("error", ["#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"])
def test_a_spreadsheets_error_is_empty_in_its_csv_as_in_its_workbook(error):
    data = read(f"Ann,Bob,outcome / 0.9,{error},1 / 0.2,0.4,0 / 0.7,0.7,{error}")
    assert scores(data) == {"Ann": 0.95, "Bob": 0.68}


@pytest.mark.parametrize("stray", ['"snow,0.2,0', '"snow" or hail,0.2,0'])
@pytest.mark.parametrize("later", ["fog", '"fog, or mist"', '"fog\nor mist"'])
def test_a_stray_quote_costs_only_its_own_row(stray, later):
    text = f"question,Ann,outcome / rain,0.9,1 / {stray} / sun,0.4,0 / {later},0.3,0 / ice,0.1,"
    with pytest.raises(InputError, match=r"Row 3: it has a stray quote.*faulty='skip'"):
        read(text)
    data = read(text, faulty="skip")
    assert data.events == ("rain", "sun", later.strip('"'))
    assert data.reports.tolist() == [[0.9], [0.4], [0.3]]
    assert "Left out 1 faulty, starting at row 3" in notes(data)
    assert "Left out 1 with no outcome: row 6." in data.notes


def test_stray_quotes_that_each_run_to_the_end_do_not_have_it_read_again_and_again(monkeypatch):
    reader, lines = csv.reader, []

    def counting(source, **dialect):
        return reader((lines.append(line) or line for line in source), **dialect)

    monkeypatch.setattr(csv, "reader", counting)
    data = read("question,Ann,outcome / rain,0.9,1" + ' / a","b' * 2000, faulty="skip")
    assert "Left out 2,000 faulty, starting at row 3" in notes(data)
    assert len(lines) < 10 * 2000


def test_a_late_forecast_of_several_options_is_counted_once():
    data = read(
        "match,user,H,A,time / m,ann,0.7,0.3,2026-01-05 / m,bo,1,0,2026-03-01",
        "match,result,resolved_at / m,H,2026-02-01",
        probability=["H", "A"],
    )
    assert "Left out 1 made after the outcome" in notes(data)


def test_picking_people_does_not_change_how_dates_are_read():
    text = "event,user,prob,at,won / q,a,0.2,1/2/2026,1 / q,a,0.9,2/1/2026,1 / q,b,0.5,1/13/2026,1"
    assert scores(read(text, time="at", forecasters=["a"])) == {"a": 0.98}


@pytest.mark.parametrize("second", ["b,Bob,0.4,0", "a,Bob,0.6,1"])
def test_a_name_that_could_be_a_persons_or_a_label_is_asked_about(second):
    text = f"Question,Name,Probability,Outcome / a,Ann,0.9,1 / {second}"
    for options in ({}, {"probability": "Probability"}):
        with pytest.raises(InputError, match=r"Does 'Name' say who.*forecaster=.*event="):
            read(text, **options)
    assert scores(read(text, forecaster="Name")) == {"Ann": 0.98, "Bob": 0.68}
    assert scores(read(text, event="Question")) == {"Probability": 0.83}


def test_a_form_may_get_its_outcomes_as_they_come_in():
    form = (
        "Timestamp,Name,a,b / 2026-01-05,Ann,0.9,0.2 / 2026-01-10,outcome,1,"
        " / 2026-01-15,Bo,1,0.4 / 2026-01-20,outcome,{},0"
    ).format
    for repeated in ("", "1"):
        assert scores(data := read(form(repeated))) == {"Ann": 0.95, "Bo": 0.68}
        assert "Read row 3, 5 as the outcomes." in data.notes
    with pytest.raises(
        InputError,
        match=r"^Among the outcomes: Row 5.*that 'a' has in an earlier row.*faulty='skip'",
    ):
        read(form("0"))
    assert scores(read(form("0"), faulty="skip")) == {"Ann": 0.92, "Bo": 0.68}


def test_an_event_whose_outcome_has_an_unreadable_time_is_left_out_as_the_note_says():
    ends = "question,outcome,resolved_at / q,1,last week / r,0,2026-02-01"
    data = read(LATE + " / r,bo,0.1,2026-01-05 10:00", ends, faulty="skip")
    assert scores(data) == {"bo": 0.98}
    assert "Left out 1 faulty, starting at row 2, column 'resolved_at'" in notes(data)


def test_a_stray_number_at_the_top_does_not_make_the_dates_below_it_the_faults():
    text = "event,user,prob,at,won / q,a,0.5,0,1 / q,b,0.9,2026-01-13,1 / q,b,0.2,2026-01-12,1"
    with pytest.raises(InputError, match="Row 2, column 'at': '0' is not a full time"):
        read(text, time="at")
    assert scores(read(text, time="at", faulty="skip")) == {"b": 0.98}


@pytest.mark.parametrize(
    ("early", "late"),
    [
        ("2026-02-01 09:00,1", "2026-02-01 15:00,2"),
        ("2026-02-01 09:00,2026-02-03 18:00", "2026-02-01 15:00,2026-02-03 08:00"),
        ("2026-02-01,09:00", "2026-02-01,15:00"),
    ],
)
def test_a_second_column_of_times_gives_the_hour_only_if_that_is_what_it_holds(early, late):
    text = f"question,user,prob,at,more / q,ann,0.7,{early} / q,cheat,1,{late}"
    ends = "question,outcome,resolved_at / q,1,2026-02-01 12:00"
    assert scores(read(text, ends, time=["at", "more"])) == {"ann": 0.82}


def test_names_of_several_columns_are_told_apart_by_their_parts():
    text = 'a,b,user,prob,won / "x, y",z,u,0.9,1 / x,"y, z",v,0.8,1 / w,,u,0.1,0 / NULL,,u,0.5,1'
    assert read(text, event=["a", "b"]).events == ("x, y, z", "x, y, z", "w")
    ends = "a,b,outcome / x,,1 / ,x,0"
    data = read("a,b,user,prob / x,,u,0.9 / ,x,u,0.1", ends, event=["a", "b"])
    assert data.outcomes.tolist() == [1, 0]
