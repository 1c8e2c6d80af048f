"""A power cut leaves the flash as it was at that moment, so each cut is a copy of the flash."""

from itertools import pairwise

from rps.log import FULL_BYTES
from tests.chip.emulator import DISK_START, Chip, game_files, make_disk, mount

FIRMWARE = game_files(rounds=1)
LINE = b"Player,Table,RP\n"
OLD = b"Player,Table,PP\n" * 300


def cuts_while_logging(log):
    """Play a match of one round. Returns its line, and each state that the flash went through."""
    fs = mount(make_disk(FIRMWARE | {"matches.txt": log, "matches.old.txt": OLD}, full=True))
    fs.remove("filler")  # the free blocks are not blank now, so erasing one shows too
    chip = Chip(bytes(fs.context.buffer)).boot()
    chip.start()
    states = [chip.disk]
    chip.writes.clear()
    line = f"Player,Table,{chip.play(0)}\n".encode()
    chip.run(500)
    for offset, data in chip.writes:
        at = offset - DISK_START
        if (disk := states[-1][:at] + data + states[-1][at + len(data) :]) != states[-1]:
            states.append(disk)
    return line, {cut for pair in pairwise(states) for cut in (*torn(*pair), *pair)}


def torn(before, after):
    """Make the states in which a real cut could leave an erase or a write, which the emulator does
    at once."""
    changed = [at for at in range(0, len(before), 8) if before[at : at + 8] != after[at : at + 8]]
    return [after[:at] + before[at:] for at in (changed[0] + 3, changed[len(changed) // 2] + 4)]


def logs_after(cuts):
    """Boot from each cut. Returns the pairs of old and current log that were found."""
    booted = [Chip(disk).boot().files for disk in cuts]
    assert all(files.items() >= FIRMWARE.items() for files in booted)
    return {(files["matches.old.txt"], files.get("matches.txt", b"")) for files in booted}


def test_a_cut_in_a_log_write_loses_at_most_that_match():
    log = LINE * 255 + b"A,B,SS\n"  # the next line runs over into a new block
    line, cuts = cuts_while_logging(log)
    assert len(cuts) >= 50
    assert logs_after(cuts) == {(OLD, log), (OLD, log + line)}


def test_a_cut_in_a_rotation_loses_no_match_that_it_would_have_kept():
    log = LINE * (FULL_BYTES // len(LINE))
    line, cuts = cuts_while_logging(log)
    assert len(cuts) >= 9
    assert logs_after(cuts) == {(OLD, log), (log, b""), (log, line)}
