def next_move():
    return "rock"
