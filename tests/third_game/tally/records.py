from companion.core.text import verbatim

STEP, STEP_LABEL = "turn", verbatim("by turn")
MEASURES = {"score": (verbatim("score"), "success")}
SUMMARY_AT_END = False


def facts(state):
    return {"players": 1, "length": state.turns}


def reading(state):
    return state.turns, {"": {"score": state.score}}
