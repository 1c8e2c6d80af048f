import dataclasses


@dataclasses.dataclass
class Plan:
    move: str = "rock"


def play(history, me):
    return dataclasses.fields(Plan)[0].type(Plan().move)
