"""Answers a question about the table or the card list, given its topic."""

import re
from collections.abc import Iterator

from companion.asking import say
from companion.asking.clauses import Passage
from companion.asking.facts import Fitted, Told, across
from companion.asking.plans import is_sure, plans_in, played, readings_of
from companion.asking.question import Inquiry
from companion.asking.reading import Reading
from companion.asking.virus.boards import PlayerFacts
from companion.asking.virus.card_list import CardList
from companion.asking.virus.reader import PlanReader
from companion.core.names import all_of
from companion.core.text import DEFAULT_LANGUAGE, Joined, Text
from companion.core.verdict import Kind, Verdict
from companion.virus.game import Rules
from companion.virus.goals import describe_goals
from companion.virus.language.moves import Move
from companion.virus.mission import shipped_missions
from companion.virus.setup import mission_lines, mission_title, special_layout
from companion.virus.state import SLOTS, Player, State

_TOPICS_BY_RULE = {
    "ammo": "ammo",
    "reshuffle": "wave next_reshuffle reshuffles reshuffle_due must_reshuffle draw_pile",
    "draw": "danger",
    "zombie-pile": "zombie_pile",
    "save": "saved to_save",
    "win": "goal finished unfinished outcome mission",
    "wounds": "wounds unhurt dying",
    "kill": "kills",
    "attack": "attackers",
    "retrieve": "scouted",
    "destroy": "destroyed",
    "use": "used prepared",
    "weapon-limit": "weapon_room",
    "prepare": "sideways",
    "missions": "special_rules",
    "setup": "starting",
    "round-end": "how_to_end",
}
_RULES = {topic: (f"virus.{rule}",) for rule, listed in _TOPICS_BY_RULE.items() for topic in listed.split()}
# What a player who asks about one thing wants to know next.
_NEIGHBOURS = {
    "wave": ("next_reshuffle",),
    "reshuffles": ("wave",),
    "goal": ("to_save",),
    "finished": ("to_save",),
    "summary": ("goal", "in_play"),
    "draw_pile": ("reshuffle_due",),
    "reshuffle_due": ("next_reshuffle",),
    "zombie_pile": ("next_reshuffle",),
    "deck_zombies": ("zombie_pile",),
    "weapon_room": ("prepared",),
    "hand": ("in_play",),
}
# A name and "where" are too little to go by.
_ASKS_FOR_SOMETHING = ("content", "amount", "who", "what", "how", "list", "well", "position", "most", "least")
# As a second topic, these would only say the first again.
_RESTATING = ("saved", "to_save", "finished", "unfinished", "unhurt", "must_reshuffle", "in_play", "summary")
_MISSION_CODE = re.compile(r"\b[1-5][a-d]\b", re.IGNORECASE)
_OF_THE_MISSION = {"mission", "goal", "to_save", "saved", "special_rules", "layout", "wave"}


def tell(
    topics: list[str], question: Inquiry, game: Rules, state: State | None, me: str | None
) -> Told | None:
    """By the likeliest of the topics that has something to say."""
    code = _MISSION_CODE.search(question.typed)
    if code and set(topics[:1]) & _OF_THE_MISSION and not (state and state.mission.id == code[0].upper()):
        return _of_another_mission(code[0].upper())
    cards = CardList(question, game.box)
    table = TableFacts(question, game, state, me) if state else None
    for topic in topics:
        if hasattr(CardList, topic):
            if text := getattr(cards, topic)():
                return Told(
                    text, _RULES.get(topic) or tuple(card.rule for card in cards.named), of_the_cards=True
                )
        elif table and hasattr(TableFacts, topic):
            told: Told | None = getattr(table, topic)()
            return told and told._replace(rules=_RULES.get(topic, ()))
        elif (
            table
            and hasattr(PlayerFacts, topic)
            and Passage([word for word in question.words if not word.has("name")]).has(*_ASKS_FOR_SOMETHING)
        ):
            return Told(table.of_players(topic, topics), _RULES.get(topic, ()))
    return None


def _of_another_mission(code: str) -> Told | None:
    for mission in shipped_missions():
        if mission.id == code:
            told = say("game.other_mission", title=mission_title(mission), goal=describe_goals(mission))
            return Told(Fitted([told]), ("virus.missions",))
    return None


class TableFacts:
    """Each public method with no parameters is a topic."""

    def __init__(self, question: Inquiry, game: Rules, state: State, me: str | None) -> None:
        self._question, self._game, self._state, self._me = question, game, state, me
        seated, focus = [player.name for player in state.players], question.focus
        named = [name for name in focus.names() if name in seated]
        if me and focus.has("i", "my", "me") and not (named or focus.has("who", "we", "anyone", "everyone")):
            named = [me]
        if not named and not focus.has("who", "we", "our", "anyone", "everyone", "total"):
            told = [name for name in question.names() if name in seated]
            sex = next((sex for sex in ("male", "female") if focus.has(sex)), None)
            agreeing = [
                word.name for word in question.having("name") if word.name in told and sex and word.has(sex)
            ]
            named = agreeing[-1:] or told
        self._named = [state.player(name) for name in named]

    def _one_player(self) -> Player | None:
        return self._named[0] if self._named else self._state.player(self._me) if self._me else None

    def of_players(self, topic: str, rivals: list[str]) -> Text:
        focus = self._question.focus
        boards = [
            PlayerFacts(self._question, self._game.box, self._state, each)
            for each in self._named or self._state.players
        ]
        facts = [getattr(board, topic)() for board in boards]
        if topic == "dying" and focus.fits("not survive|endure|may"):  # the most hurt, then
            return Fitted(fact.text for fact in sorted(facts, key=lambda fact: -fact.amount))
        about = "limb" if topic == "wounds" and focus.has("leg", "arm") else topic
        keys = {kind: f"{kind}.{about}" for kind in ("nobody", "total", "most", "least")}
        wording = {kind: say(key) for kind, key in keys.items() if key in say.entries(DEFAULT_LANGUAGE)}
        text = across(
            focus, facts, named=bool(self._named), wording={"nobody": say("nobody.else"), **wording}
        )
        others = [
            name for name in rivals if name != topic and name not in _RESTATING and hasattr(PlayerFacts, name)
        ]
        besides = (getattr(boards[0], name)() for name in (*others[:1], *_NEIGHBOURS.get(topic, ())))
        return text if boards[1:] else Fitted([text], (fact.text for fact in besides if fact.amount))

    def mission(self) -> Told:
        mission = self._state.mission
        return Told(
            Fitted(
                [
                    say(
                        "game.mission",
                        title=mission_title(mission),
                        goal=describe_goals(mission, self._state.own),
                    )
                ]
            )
        )

    def special_rules(self) -> Told:
        return Told(Fitted([*self._special_rules()] or [say("game.no_special_rules")]))

    def _special_rules(self) -> Iterator[Text]:
        mission = self._state.mission
        texts = [
            *mission.rules_in_words,
            *list(mission_lines(self._state))[1:],
            *special_layout(self._game.box, self._state),
        ]
        return iter({str(text): text for text in texts}.values())

    def round(self) -> Told:
        return Told(say(f"game.{self._state.outcome or 'round'}", n=self._state.round))

    def outcome(self) -> Told:
        return Told(say(f"game.{self._state.outcome or 'outcome'}", n=self._state.round))

    def how_to_end(self) -> Told:
        return Told(say("how.end_round"))

    def how_to_undo(self) -> Told:
        return Told(say("how.undo"))

    def survive(self) -> Told:
        return Told(say("way_out"), request=Move("survive"))

    def next_step(self) -> Told:
        from companion.virus.next_step import next_step  # it loads the referee, which no other fact needs

        players = [one] if (one := self._one_player()) else self._state.players
        steps = {
            each.label: step.text
            for each in players
            if (step := next_step(self._game.box, self._state, each))
        }
        same = len({str(text) for text in steps.values()}) == 1
        texts = [*steps.values()][:1] if same else [Joined([who, text], ": ") for who, text in steps.items()]
        return Told(Fitted(texts)) if texts else self.outcome()

    def advice(self) -> Told:
        """With "A or B?", between those two."""
        request = Move("advise", (self._one_player() or self._state.players[0]).name)
        cards = self._question.names("card_name")
        limbs = tuple(
            dict.fromkeys(slot for word in self._question.words for slot in SLOTS if word.has(slot))
        )
        if len(limbs) == 2 and "brain" not in limbs:
            return Told(Fitted([]), request=request._replace(words=limbs))
        if cards[1:] and not any(word.has("act") for word in self._question.having("card_name")):
            return Told(Fitted([]), request=request._replace(cards=tuple(cards[:2])))

        def work() -> Verdict[State]:
            from companion.virus.coach.advice import verdict_on  # only advice waits for the coach

            return verdict_on(self._game.box, self._state, request, self._alternatives(request.player))

        return Told(Fitted([]), request=request, work=work)

    def _alternatives(self, player: str | None) -> list[Move]:
        """The first move of each, if the question names two different ones."""
        reader = PlanReader(self._question, self._game, self._state, self._me, player)
        plans = (plan for _, plan in plans_in(self._question, self._game.id) if plan[-1].link == "or")
        steps = next(plans, ()) if self._question.has("or") else ()
        start = Reading(self._game, self._state)
        tried = [trial for step in steps for trial in played((step._replace(link=""),), reader, start)[:1]]
        moves = list(dict.fromkeys(trial.played[0].move for trial in tried if not trial.refused))
        return moves if len(moves) == 2 else []

    def outlook(self) -> Told:
        def work() -> Verdict[State]:
            from companion.virus.coach.chances import outlook

            return Verdict(Kind.LEGAL, outlook(self._game.box, self._state))

        return self.advice()._replace(work=work)

    def layout(self) -> Told:
        return Told(Fitted([]), request=Move("layout"))

    def options(self) -> Told | None:
        player = self._one_player()
        return Told(Fitted([]), request=Move("moves", player.name)) if player else None

    def who_may(self) -> Told | None:
        """As in "who cannot run?"."""
        able, refusals = [], []
        for player in self._state.players:
            reader = PlanReader(self._question, self._game, self._state, None, player.name)
            readings = readings_of(self._question, reader, Reading(self._game, self._state))
            if not is_sure(readings):
                return None
            if readings[0].refused:
                refusals.append(say("cannot", who=player.label, why=readings[0].played[-1].verdict.message))
            else:
                able.append(player.label)
        if self._question.focus.has("not"):
            return Told(Fitted(refusals or [say("nobody.else")]))
        return Told(say("can", who=all_of(able)) if able else Fitted([say("nobody.else"), *refusals]))
