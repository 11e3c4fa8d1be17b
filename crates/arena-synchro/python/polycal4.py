"""The name of the calculators' display layer. Contest files import it, and never call it."""


def get_infos(*_: object) -> None:
    raise RuntimeError("arena has no calculator screen; `arena synchro play` shows a game")
