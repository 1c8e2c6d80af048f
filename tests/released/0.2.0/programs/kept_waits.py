def mode(game):
    game.show(5, 0)
    short = game.wait(100)
    steps = [short]
    for step in steps:
        yield step
    yield game.wait(5000)
