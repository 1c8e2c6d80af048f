import os


def play(history, me):
    with open(file="draft.txt", mode="w") as file:
        file.write("rock")
    os.rename(src="draft.txt", dst="move.txt")
    assert os.stat(path="move.txt").st_size == os.path.getsize("move.txt")
    with open("move.txt") as file:
        return file.read()
