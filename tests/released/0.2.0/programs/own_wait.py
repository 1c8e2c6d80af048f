def wait(moves):
    while True:
        yield from moves


moves = wait(["rock"])


def play(history, me):
    wait([])
    return next(moves)
