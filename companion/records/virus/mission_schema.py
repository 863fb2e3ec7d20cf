"""The mission format as a JSON Schema, for editors that complete and check TOML."""

from typing import Any

from companion.records import say
from companion.records.virus.mission_files import (
    MAX_ID_LENGTH,
    MAX_PARTS,
    MAX_TEXT_LENGTH,
    MAX_TITLE_LENGTH,
)
from companion.virus.cards import printed_box
from companion.virus.mission import CARD_LISTS, MISSION_FORMAT, Mission


def _text(limit: int) -> dict[str, Any]:
    line = {"type": "string", "maxLength": limit}
    both = {"type": "object", "properties": {"en": line, "hu": line}, "additionalProperties": False}
    return {"anyOf": [line, both]}


def mission_schema() -> dict[str, Any]:
    """Describes a clean file. The reader takes more than this, and also checks that it can be played."""
    schema = Mission.model_json_schema()
    top, models = schema["properties"], schema["$defs"]
    names = [name for card in printed_box().cards for name in (card.name, card.hungarian)]
    models["Card"] = {"anyOf": [{"enum": list(dict.fromkeys(names))}, {"type": "string"}]}  # or an own card
    own = models["OwnCard"]
    own["required"] = [key for key in own["required"] if key not in ("name", "hungarian")]
    top["own_cards"] = {"type": "object", "additionalProperties": {"$ref": "#/$defs/OwnCard"}}
    models["Wording"] = _text(MAX_TEXT_LENGTH)
    layout = models["MissionSetup"]["properties"]
    for cards in (
        top["banned_cards"],
        *(models[part]["properties"]["cards"] for part in ("Goal", "Failure")),
        *map(layout.get, CARD_LISTS),
    ):
        cards["items"] = {"$ref": "#/$defs/Card"}
    for key in ("goals", "failures", "reminders"):
        top[key]["maxItems"] = MAX_PARTS
    for part in (models["Goal"], models["Failure"]):
        del part["properties"]["count"]["default"]
        part["if"] = {"properties": {"kind": {"const": "text"}}}
        part["then"], part["else"] = (
            {"required": ["text"]},
            {"anyOf": [{"required": [key]} for key in ("count", "cards")]},
        )
    top["format"] = {"const": MISSION_FORMAT}
    top["id"] |= {"minLength": 1, "maxLength": MAX_ID_LENGTH}
    top["name"] = _text(MAX_TITLE_LENGTH)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": str(say("missions.schema_title")),
    }
