import contextlib
import io
import json
import random
import re
import unicodedata

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st
from wcwidth import wcswidth

from host_sim import cli
from host_sim.common import bundle
from host_sim.common.console import UserError
from host_sim.matches import reader, textfile
from rps import matchstring, strategy
from tests.awkward import awkward, cells, names
from tests.rig import ROOT

CLEAN = "Zoë,Ken\nAda,O’Neil,RP,RS,SP\nGrace,Ken,rr\n"
ROWS = [line.split(",") for line in CLEAN.splitlines()]
PADDED = [(row + [""] * 3)[:5] for row in ROWS]


def joined(rows, separator=",", field="{}"):
    return "".join(separator.join(map(field.format, row)) + "\n" for row in rows)


def read(data):
    file = io.BufferedReader(io.BytesIO(data if isinstance(data, bytes) else data.encode()))
    faults = []
    found = reader.matches(textfile.lines(file, "f"), "f", faults.append)
    return [[match.first, match.second, *match.rounds] for match in found], faults


ORDINARY = {
    **{
        encoding: CLEAN.encode(encoding)
        for encoding in (
            "utf-8",
            "utf-8-sig",
            "utf-16",
            "utf-16-le",
            "utf-16-be",
            "utf-32",
        )
    },
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN[:-1],
    "ctrl-z": CLEAN + "\x1a",
    "blanks and comments": CLEAN.replace("\n", '\n\n,,,\n  # A,B,RP\n"",""\n"# x",,\n \t\n'),
    "spaces": joined(ROWS, field=" {}\xa0"),
    "tabs after commas": joined(ROWS, ",\t"),
    "indented": "\t" + CLEAN.replace("\n", "\n\t"),
    "padded": joined(PADDED),
    "quoted": joined(PADDED, field='"{}"'),
    "quoted with spaces": joined(ROWS, ", ", '" {}"'),
    "semicolons": joined(PADDED, ";") + ";;;;\n",
    "quoted semicolons": joined(PADDED, ";", '"{}"'),
    "tabs": joined(PADDED, "\t"),
    "sep line": "sep=;\r\n" + joined(ROWS, ";"),
    "sep bar": "sep=|\n" + joined(ROWS, "|"),
    "joined files": joined(ROWS[:2]) + "\ufeff" + joined(ROWS[2:], ";"),
    "python list": "data = [\n"
    + joined([[line] for line in CLEAN.split()], field='    "{}",')
    + "]",
    "list on one line": f"games: list[str] = {CLEAN.split()}  # saved\n",
    "list, hugged": "x = ['Zoë,Ken',  # none\n 'Ada,O’Neil,RP,RS,SP',\n 'Grace,Ken,rr']\n",
    "one cell a match": 'Zoë,Ken\n"Ada,O’Neil,RP,RS,SP"\n"Grace,Ken,rr",\n',
}
PREAMBLES = [
    ("RPS spring cup\n", ",", "title"),
    ('"Cup, 2026",,,\n', ",", "title"),
    ("Cup, 2026;;;\n", ";", "title"),
    ("Results; spring\n", ",", "title"),
    ("Name1,Name2,R1,R2\n", ",", "header"),
    ("Home;Away;Round 1\n", ";", "header"),
    ("\t\t1\t2\t3\n", "\t", "header"),
    ("Cup\n\nA,B,round_1,round_2\n", ",", "header"),
]


@pytest.mark.parametrize("data", ORDINARY.values(), ids=ORDINARY)
def test_ordinary_files_read_as_the_clean_one(data, capsys):
    assert read(data) == (ROWS, [])
    [told] = capsys.readouterr().err.splitlines()
    assert "has no rounds" in told


@pytest.mark.parametrize(("preamble", "separator", "kind"), PREAMBLES)
def test_a_title_or_header_is_skipped_with_a_note(preamble, separator, kind, capsys):
    assert read(preamble + joined(ROWS, separator)) == (ROWS, [])
    assert f"skipped as a {kind}" in capsys.readouterr().err


MATCH = "Ada,Linus,RP,SP\n"
ONE = [["Ada", "Linus", "RP", "SP"]]
HEADERS = ["Rounds", "Moves", "Round One", "1. Runde", "R1,R2,Notes", "R1,R2,Pts", "#1", "Spiel 1"]


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Club night, March 2025\n" + MATCH, 1),
        ("Spring cup, final\nPlayer,Opponent\n" + MATCH, 2),
        ("Player 1,Player 2,,\n" + MATCH, 1),
        ("Club night, March 2025\nHome,Away,R1,R2\n" + MATCH, 2),
        *[(f"Player 1,Player 2,{header}\n{MATCH}", 1) for header in HEADERS],
        (f"Home,Away,R1,R2\n{MATCH}Home,Away,R1,R2,R3\n", 2),
        (f"Home,Away,Moves\n{MATCH}Home,Away,Moves,Notes\nA,B,R1,R2\n", 3),
        (MATCH + "Total,1,,\n", 1),
        (",,,,\n," + MATCH, 0),
        (";;;;\n;;Cup;;\n;;Home;Away;R1\n;;Ada;Linus;RP;SP\n", 2),
        ('Home,Away,"Round\n1","Round\n2"\n' + MATCH, 1),
    ],
)
def test_what_people_put_round_a_match_is_skipped_with_notes(text, notes, capsys):
    assert read(text) == (ONE, [])
    assert capsys.readouterr().err.count("skipped") == notes


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Ada,Ken", [["Ada", "Ken"]]),
        ("Ada,Linus,R5", [["Ada", "Linus", "R5"]]),
        ("Ada,Linus,R1\n" + MATCH, [["Ada", "Linus", "R1"], *ONE]),
        ('"Ada\nLovelace",Linus,RP', [["Ada Lovelace", "Linus", "RP"]]),
        ("“Ada”,Linus,RP", [["“Ada”", "Linus", "RP"]]),
    ],
)
def test_what_only_looks_like_a_title_is_played(text, found, capsys):
    assert (read(text), capsys.readouterr().err) == ((found, []), "")


def test_a_row_of_two_strangers_below_the_matches_is_played_with_a_note(capsys):
    assert read(MATCH + "Grace,Ken") == ([*ONE, ["Grace", "Ken"]], [])
    assert "line 2: has no rounds" in capsys.readouterr().err


def test_a_guessed_encoding_is_told_once(capsys):
    assert read(CLEAN.encode("cp1252")) == (ROWS, [])
    told, _ = capsys.readouterr().err.splitlines()  # and one of a match with no rounds
    assert "Windows-1252 was guessed" in told and "save the file as UTF-8" in told


def test_names_that_differ_only_in_case_are_told_once(rps):
    done = rps("tournament", "Ada,Bo,RP", "ADA,Bo,RP", "ADA,Bo,RP")
    assert (done.returncode, done.stderr.count("'Ada' and 'ADA' differ only in case")) == (0, 1)


@pytest.mark.parametrize("layout", [None, {}, {"indent": 2, "sort_keys": True}], ids=str)
def test_a_duels_record_is_one_match(layout):
    text = (ROOT / "tests/released/0.1.0/result.json").read_text()
    rounds = [
        (one["Inputs"]["Player1"][0] + one["Inputs"]["Player2"][0]).upper()
        for one in json.loads(text)
    ]
    text = text if layout is None else json.dumps(json.loads(text), **layout)
    assert read(text) == ([["Player1", "Player2", *rounds]], [])
    assert read(text.replace("paper", " Paper ")) == read(text)
    assert "cut off" in read(text.rstrip()[:-1])[1][0]
    assert "expected a move" in read(text.replace("paper", "lizard"))[1][0]


def test_a_file_of_some_other_game_gets_one_message(capsys):
    assert read("A Y\nB X\nC Z\n" * 200) == (
        [],
        ["f: found no match, which is a line like Ada,Linus,RP,SP"],
    )
    assert capsys.readouterr().err == ""


def test_names_may_hold_the_other_separator():
    assert read("Li, A;Bo\nLi, A;Wu, B;RP\n") == ([["Li, A", "Bo"], ["Li, A", "Wu, B", "RP"]], [])
    assert read("Ada&nbsp;,Bo ;,RP\n") == ([["Ada&nbsp;", "Bo ;", "RP"]], [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ada Linus RP RS", "field 2: a name is missing"),
        ("Ada|Linus|rp", "field 2: a name is missing"),
        ("Ada Linus RP SP", "field 2: a name is missing; the separator must be"),
        ("“Lovelace, Ada”,Linus,RP", "field 1: curly quotes"),
        ("Ada,Linus,RPS", "field 3: a round is two characters"),
        ("Ada,Linus,rock,paper", "field 3: a round is two characters"),
        ("Ada,Linus,R-P", "field 3: a round is two characters"),
        pytest.param(
            "A" * 1001 + ",Linus,RP", "field 1: a name is over 1000 characters", id="long"
        ),
        pytest.param("A,B" + "\t" * 400_000 + "x,RP", "field 2: a name is over", id="tabs"),
        (",Linus,RP", "field 1: a name is missing"),
        ("Ada,Linus,RPS,R1", "field 3: a round is two characters"),
        ("Ada,Linus,RP,,RS", "field 4: a round is two characters, like RP, not an empty cell"),
        ("Ada,Linus;RP;RS", "field 2: 'Linus;RP;RS' mixes separators"),
        ("Ada,Linus;;;", "field 2: 'Linus;;;' mixes separators"),
        ("Ada,Linus,RP;RS;SP", "field 3"),
        ('"Ada,Linus,RP', "field 1: a quote is never closed"),
    ],
)
def test_a_mistyped_first_match_is_an_error_and_the_rest_are_read(line, cause):
    found, [fault] = read(f"{line}\n{CLEAN}")
    assert found == ROWS
    assert fault.startswith(f"f, line 1, {cause}")


def test_a_title_below_the_first_match_is_an_error():
    assert read(CLEAN + "The end") == (ROWS, ["f, line 4, field 2: a name is missing"])


def test_an_ambiguous_separator_is_named():
    found, [fault] = read("\nLi, A;Bo\n")
    assert not found
    assert "line 2" in fault
    assert "both ',' and ';' could be the separator" in fault


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (random.Random(1).randbytes(5000), "not a text file"),
        (bytes(5000), "not a text file"),
        (b"PK\x03\x04A,B,RP\n", "save it as CSV"),
        (b"\nA,B" + b",RP" * 350_000, "line 2: the line is over 1 MiB"),
    ],
    ids=["noise", "zeros", "xlsx", "long line"],
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(UserError, match=cause):
        read(data)


def test_a_cut_off_utf_16_file_names_its_last_line():
    found, [fault] = read((MATCH * 2).encode("utf-16")[:-1])
    assert (found, fault[:9]) == (ONE, "f, line 2")


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(textfile, "LARGEST_BYTES", 2**20)
    with pytest.raises(UserError, match="the file is over 1 MiB"):
        read(MATCH * 70_000)


@pytest.mark.parametrize(
    "text",
    [
        "rock,paper\npaper,paper\nscissors,rock\nrock,rock",
        "Round,Ada,Linus\n1,R,P\n2,S,P",
        "Cup\nAda;Linus;Winner\nRock;Paper;Linus\nRock;Rock;\n",
        "Ada\tr\tLinus\tp\n" * 500,
    ],
    ids=range(4),
)
def test_a_file_with_a_round_a_row_gets_one_message(text, capsys):
    told = "f: this has a round a row, and a match is a line like Ada,Linus,RP,SP"
    assert (read(text), capsys.readouterr().err) == (([], [told]), "")


@pytest.mark.parametrize("lines", ["ss\npx\nsp\n-\n", "1,2,345\nA,B,RP\nx,y,zzz\n"], ids=range(2))
def test_only_ten_faults_are_told_and_the_rest_counted(lines, capsys):
    *faults, rest = read(lines * 250)[1]
    assert len(faults) == 10 and len(capsys.readouterr().err.splitlines()) <= 10
    assert re.fullmatch(r"f: \d+ more lines are no match, which is a line like Ada,.*", rest)


@pytest.mark.parametrize("line", ["Ada,RP,SP,PR", "Grace Ken,RS,RS", "rp,Ken,RS"])
def test_a_name_that_looks_like_a_round_gets_a_note(rps, line):
    for done in (rps("tournament", line), rps("tournament", "-", stdin=line)):
        assert (done.returncode, done.stderr.count("looks like a round")) == (0, 1)


def test_a_long_duels_record_on_one_line_is_one_match():
    text = json.dumps([strategy.entry(number, 0, 1) for number in range(1, 15_001)])
    assert read(text) == ([["Player1", "Player2", *["RP"] * 15_000]], [])


ODD_NAMES = st.text(st.sampled_from("['\"“”«‘]=#,; aBM{x"), min_size=1).map(str.strip).filter(bool)


@given(ODD_NAMES, ODD_NAMES)
@example("['a", "“Ace")
@example("“Ace", "b”")
@example("BM", "MZ")
def test_what_we_write_we_read_even_on_the_first_line(first, second):
    line = matchstring.write(matchstring.Match(first, second, ["RP", "SS"])) + "\n"
    assert read(line * 2) == ([[first, second, "RP", "SS"]] * 2, [])


def test_a_damaged_line_in_a_picos_log_spoils_no_other():
    found, [fault] = read(b"Player,Table,RP\n\0\0\xff\xff\n" + b"Player,Table,SS\n" * 20)
    assert (len(found), fault[:9]) == (21, "f, line 2")


@given(names, names, st.lists(cells, max_size=3))
def test_a_written_match_survives_a_file(first, second, rounds):
    rounds = ["RP", *rounds]
    line = matchstring.write(matchstring.Match(first, second, rounds))
    assume(first[0] != "\ufeff")
    assert read(f"A,B,RP\n{line},\n")[0][1:] == [[first, second, *rounds]]


@given(st.binary() | st.text(awkward | st.sampled_from("\n\r[]='\\"), max_size=60))
def test_no_file_raises_anything_else(data):
    with contextlib.suppress(UserError):
        found, faults = read(data if isinstance(data, bytes) else data.encode(errors="ignore"))
        assert all(len(cell) == 2 for row in found for cell in row[2:])
        assert all(fault.startswith(("f, line ", "f: found no match")) for fault in faults)


def test_faults_skip_one_match_or_source_and_fail_the_run(rps, tmp_path):
    (tmp_path / "a,b").write_text("A,B,RP\nC,D,R\nE,F,SP\n")
    done = rps("tournament", "a,b", "scores,old.csv", "socres", "G,H,R", "-", stdin="I,J")
    assert (done.returncode, done.stdout.count("Match Result")) == (1, 3)
    assert done.stderr.splitlines() == [
        "rps: a,b, line 2, field 3: a round is two characters, like RP, not 'R'",
        "rps: scores,old.csv: No such file or directory",
        "rps: socres: No such file or directory",
        "rps: match 'G,H,R', field 3: a round is two characters, like RP, not 'R'",
    ]


@pytest.mark.parametrize("flags", [[], ["--standings"]])
def test_control_characters_never_reach_the_terminal(rps, flags):
    done = rps("tournament", "-", *flags, stdin="A\x1b[2J\x9b,B\u202e\x07,R\x1b\nC,D,\x1b[H")
    assert "A\\x1b[2J\\x9b" in done.stdout
    assert (done.stdout + done.stderr).replace("\n", "").isprintable()


def test_standings_count_rightly_and_line_up(rps):
    decomposed = unicodedata.normalize("NFD", "Zoë")
    matches = ["Zoë,李小龙,RS,PR,SS", f"李小龙,{decomposed},PR,PP", "Al,Al,RS", "Bo,Al"]
    lines = rps("tournament", matches[0], "--standings", *matches[1:]).stdout.splitlines()
    assert [line.split() for line in lines[1:]] == [
        ["Al", "1", "1", "1", "1", "1", "50%", "0%", "50%"],
        ["Zoë", "1", "0", "1", "2", "1", "40%", "40%", "20%"],
        ["李小龙", "1", "0", "1", "1", "2", "20%", "40%", "40%"],
        ["Bo", "0", "1", "0", "0", "0", "-", "-", "-"],
    ]
    assert len(set(map(wcswidth, lines))) == 1


@pytest.mark.parametrize("move", ["scissors", "3"])
def test_a_table_with_a_move_a_row_gets_one_message(move, capsys):
    found, [fault] = read(f"g7,3,1,1700,1,ada,{move}\n" * 30)
    assert (found, "a line like Ada" in fault, capsys.readouterr().err) == ([], True, "")


@pytest.mark.parametrize("bad", [b"Jos\xc3", "Zoë,Bo,RP".encode("cp1252")])
def test_the_note_names_the_first_line_that_is_not_utf_8(bad, capsys):
    read("José,Zoë,RP\r\n".encode() * 2 + bad + b"\r\nA,B,RP\r\n" + bad)
    assert "f, line 3: not UTF-8" in capsys.readouterr().err


@pytest.mark.parametrize("bad", [b"Player,Jos\xc3", b"Player,Zo\xeb,RP", bytes(4000)], ids=range(3))
def test_the_simulators_own_log_loses_only_a_damaged_line(tmp_path, monkeypatch, capsys, bad):
    monkeypatch.setattr(bundle, "user_data_folder", lambda: tmp_path)
    good = "Player,José,RP,SP\n".encode()
    (tmp_path / "matches.txt").write_bytes(good + bad + b"\n" + good)
    assert cli.main(["habits", "--player", "Jose"]) == 0
    output, told = capsys.readouterr()
    assert output.startswith("José: 4 rounds")
    assert "line 2: skipped as damaged" in told and told.count("\n") == 1


def test_a_duels_record_names_the_round_that_lacks_a_move():
    entries = [strategy.entry(number, 0, 1) for number in (1, 2, 3)]
    entries[1]["Inputs"]["Player2"] = "lizard"
    assert read(json.dumps(entries))[1][0].startswith("f, round 2 of a duel's record")


def test_only_ten_notes_are_told_and_the_rest_counted(capsys):
    assert len(read("Ada,RP,SP\n" * 13)[0]) == 13
    *notes, rest = capsys.readouterr().err.splitlines()
    assert (len(notes), rest) == (10, "rps: f: 3 more lines have such notes")


def test_a_line_of_a_python_list_that_is_no_string_is_named():
    found, faults = read("games = [\n'A,B,RP',\nA,B,SS\n")
    assert faults == ["f, line 3, in a Python list: expected a match string in quotes"]
    assert found == [["A", "B", "RP"]]


def test_a_file_is_no_log_of_ours_just_by_its_name(rps, tmp_path):
    (tmp_path / "matches.txt").write_text("Ada;Bo;RR\n")
    lines = rps("tournament", "matches.txt", "--standings").stdout.splitlines()
    assert lines[1].split()[:6] == ["Ada", "0", "1", "0", "0", "0"]


def test_a_cell_with_a_line_break_may_come_before_cells_in_quotes():
    assert read('"Ada\nL","Bo",RP\n') == ([["Ada L", "Bo", "RP"]], [])


def test_rows_may_follow_a_python_list():
    assert read("x = ['A,B,RP',\n'C,D,SS']\nE,F,PP\n")[0][1:] == [
        ["C", "D", "SS"],
        ["E", "F", "PP"],
    ]


@pytest.mark.parametrize(
    ("row", "remark"),
    [("#1 Fan,Ada,PR,PR", "skipped as a comment, though it reads"), ("Ada,Cy", "has no rounds")],
)
def test_a_row_that_may_not_be_what_it_seems_gets_a_note(rps, row, remark):
    done = rps("tournament", "-", stdin=f"Ada,Bo,RP\n{row}\n")
    assert (done.returncode, f"line 2: {remark}" in done.stderr) == (0, True)
