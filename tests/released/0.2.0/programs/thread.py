import _thread
import time


def heart(sleep=time.sleep):
    for _ in range(20):
        sleep(0.1)


_thread.start_new_thread(heart, ())


def play(history, me):
    return "rock"
