"""Every catalog has every text in every language, and the code asks only for texts that exist."""

import ast
import string
from functools import cache
from pathlib import Path

import pytest

import companion
from companion.core.text import DEFAULT_LANGUAGE, LANGUAGES, Catalog

ROOT = Path(companion.__file__).parent
PACKAGES = sorted(path.parent.parent for path in ROOT.rglob(f"texts/{DEFAULT_LANGUAGE}.toml"))
each_package = pytest.mark.parametrize("package", PACKAGES, ids=lambda path: str(path.relative_to(ROOT)))


def entries(package, lang=DEFAULT_LANGUAGE):
    return Catalog(str(package / "__init__.py")).entries(lang)


def blanks(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


@cache
def source():
    return [ast.parse(path.read_text(encoding="utf-8")) for path in ROOT.rglob("*.py")]


def modules_using(package):
    """The syntax tree of each module that gets its `say` from the package."""
    name = ".".join(package.relative_to(ROOT.parent).parts)
    for tree in source():
        if any(
            isinstance(node, ast.ImportFrom)
            and node.module == name
            and any(alias.name == "say" and not alias.asname for alias in node.names)
            for node in tree.body
        ):
            yield tree


@each_package
@pytest.mark.parametrize("lang", [lang for lang in LANGUAGES if lang != DEFAULT_LANGUAGE])
def test_translation_has_the_same_keys_and_blanks(package, lang):
    original, translated = entries(package), entries(package, lang)
    assert original.keys() == translated.keys()
    assert [key for key in original if blanks(original[key]) != blanks(translated[key])] == []
    assert [key for key, text in translated.items() if not text.strip()] == []


@each_package
def test_code_asks_for_existing_texts_and_fills_their_blanks(package):
    texts = entries(package)
    for tree in modules_using(package):
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and getattr(call.func, "id", None) == "say":
                key, given = call.args[0], {keyword.arg for keyword in call.keywords}
                for choice in (key.body, key.orelse) if isinstance(key, ast.IfExp) else (key,):
                    if isinstance(choice, ast.Constant):
                        assert choice.value in texts
                        assert None in given or blanks(texts[choice.value]) <= given, choice.value
