import gc
import queue
import sys

from host_sim.common import watchdog


def test_no_garbage_is_collected_while_it_reads_the_frames(monkeypatch):
    collecting = queue.SimpleQueue()
    monkeypatch.setattr(sys, "_current_frames", lambda: collecting.put(gc.isenabled()) or {})
    with watchdog.watching(lambda place: collecting.put(gc.isenabled())):
        meanwhile, afterwards = collecting.get(), collecting.get()
    assert (meanwhile, afterwards) == (False, True)
