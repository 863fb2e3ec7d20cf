"""The phone alone, with its server stopped. It is run only by name: `pytest tests/web/bundle/in_chromium.py`.

It builds a bundle, which needs npm, unless COMPANION_TEST_BUNDLE names the folder of one.
"""

import gzip
import json
import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.cli.main import main
from companion.store.campaign import load_chronicle
from companion.store.saved_games import games_folder
from companion.web.bundle.building import assemble
from tests.running import run
from tests.web.bundle.installed import LonePhone, published
from tests.web.serving import lines

HOLD_PYTHON = "Worker = class extends Worker { postMessage() {} }"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if built := os.environ.get("COMPANION_TEST_BUNDLE"):
        return Path(built)
    folder = tmp_path_factory.mktemp("host") / "our-games"
    done = run("bundle", folder)
    assert done.returncode == 0, done.stderr.decode()
    return folder


@pytest.fixture
def newcomer(browser):
    phone = LonePhone(browser)
    phone.context.on("request", lambda request: phone.addresses.append(request.url))
    yield phone
    phone.context.close()


@pytest.fixture
def me(newcomer, folder):
    """After one visit, and in flight mode."""
    with published(folder) as link:
        newcomer.open(link)
    newcomer.context.set_offline(True)
    yield newcomer
    assert newcomer.errors == []
    assert [each for each in newcomer.addresses if not each.startswith((link, "blob:", "chrome:"))] == []


def stored(me, tmp_path):
    """Each game's lines, as the laptop finds them in a backup from the phone."""
    assert main(["restore", str(me.backup(tmp_path / "from-phone.zip"))]) == 0
    return sorted(lines(game) for game in games_folder().glob("*.sqlite"))


def test_the_download_is_within_its_budget_and_carries_the_licences(folder):
    assert sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) < 20e6
    notice = (folder / "licences.txt").read_text(encoding="utf-8")
    for words in (
        "Mozilla Public License",
        "Python Software Foundation",
        "NumPy Developers",
        "pydantic_core-",
    ):
        assert words in notice


def test_both_games_are_won_through_reloads_and_kills_and_move_to_the_laptop_and_back(me, tmp_path):
    me.sees("may clear your games", "#banners")
    assert me.flaws() == []
    assert me.context.new_cdp_session(me.page).send("Page.getAppManifest")["errors"] == []
    me.press("plays-Adam", "start").do("back").tap("leg", "save")
    me = me.killed()
    me.tap("reshuffle")  # on the last board, which is there before Python is
    me.do("ask").page.keyboard.insert_text("can Jennie run?")
    me.sees("leg wound", "#sheet").do("back").enter("Jennie gaol yes").sees("goal", ".notice.error")
    me.enter("Jennie goal yes", "Adam goal yes").reloaded().tap("round").sees("You win")
    virus = [
        "Jennie wound leg",
        "Jennie save",
        "Jennie reshuffle",
        "Jennie goal yes",
        "Adam goal yes",
        "round 1",
    ]

    me.do("menu").tap("hu", "setup").press("game=epics", "clear", "episode-War Stories", "start")
    me.do("back").tap(".episodes button", '.hero:has-text("Zoe")').sees("82,8%")
    me.enter("dice 1 2 3").tap("advice").find(".offer").wait_for()
    me.tap("undo").enter("dice 6 6 6", "solved")
    me = me.killed().rest().sees("War Stories", "#top")
    me.enter("dice 6 6 6", "solved", "dice 6 6 6", "solved").sees("Győzt")
    assert virus in stored(me, tmp_path)
    assert [result.outcome for result in load_chronicle().results] == ["won", "won"]

    assert main(["new", "virus", "--players", "Ruth", "--mission", "1B"]) == 0
    assert main(["do", "Ruth", "wound", "arm"]) == 0
    assert main(["backup", str(tmp_path / "from laptop.zip")]) == 0
    (tmp_path / "holiday.zip").write_text("no backup")
    me.do("menu").tap("en", "restore").pick(tmp_path / "holiday.zip").sees("holiday.zip", ".foot")
    assert me.flaws() == []
    me.pick(tmp_path / "from laptop.zip").sees("1 game", "#sheet").press("close")
    me = me.killed().rest().menu("games").tap('.list > button:has-text("Ruth")').sees("1B", "#top")
    me.tap("undo").sees("arm", ".notice").menu("box").sees("Check my box", "#sheet")


def test_seeded_games_give_the_same_json_as_on_the_laptop(me, capsys):
    fight = ["Adam reshuffle", "Adam draw 1 1", "Adam hand Run, Survivor, Dog", "survive", "Adam danger"]
    dice = ["episode Shindig", "hero Zoe", "roll 2 6 6 3 2 1 5 4", "advise", "keep 6 6", "hero Zo3e"]
    commands = [
        ["new", "virus", "--players", "Adam", "--mission", "1C"],
        *(
            ["do", line]
            for line in [*fight, "Adam play Rnu", "Adam play Run", "strike 1", "undo", "Adam cards"]
        ),
        *(["ask", words] for words in ("may I run with a bad leg?", "hány fegyverem lehet?")),
        ["show"],
        ["simulate", "virus", "--players", "Adam", "--mission", "1C", "--games", "10", "--seed", "7"],
        ["new", "epics", "--deal", "3", "--seed", "7"],
        ["new", "epics", "--episodes", "Shindig"],
        *(["do", line] for line in dice),
        ["show"],
        ["odds", "[6] 32+"],
        ["simulate", "epics", "--deal", "1", "--games", "2", "--seed", "7"],
    ]
    commands = [[*command, "--json", "--lang", "en"] for command in commands]
    for command in commands:
        main(command)

    def replies(printed):
        unplaced = re.sub(r'[^"\s]*[/\\]games[/\\]+[^"\s]*\.sqlite', "FILE", printed)
        return [json.loads(line, parse_float=lambda n: round(float(n), 9)) for line in unplaced.splitlines()]

    native = replies(capsys.readouterr().out)
    assert len(native) == len(commands) + 2
    assert replies(me.commands(commands)) == native


def test_a_tap_is_answered_in_the_midst_of_slow_work(me):
    me.press("start").do("back").enter("draw 1", "hand Run, Survivor, Survivor, Run")
    me.in_python("""
        from companion.store.journal import last_seq
        from companion.store.saved_games import table_game
        from companion.virus.solver import plan

        def until_a_move(*arguments, real=plan.survive, game=table_game(), before=last_seq(table_game())):
            while last_seq(game) == before:
                sum(each for each in range(100_000))
            return real(*arguments)

        plan.survive = until_a_move
    """)
    me.enter("survive").do("menu").do("back").tap("save").sees("saves 1")
    me.enter("survive").find("answer:hint").wait_for()
    me.tap("answer:cancel", "advice").find("answer:best").wait_for()


def test_the_last_board_is_painted_before_python_and_a_full_storage_is_told(me, tmp_path):
    me.press("start").do("back").tap("save")
    browser, origin = me.context.new_cdp_session(me.page), me.page.evaluate("origin")
    me.page.evaluate("""() => {
        const { put } = IDBObjectStore.prototype;
        window.makeRoom = () => (IDBObjectStore.prototype.put = put);
        IDBObjectStore.prototype.put = function () {
            try { this.transaction.abort(); } catch {}
        };
    }""")
    me.tap("leg").sees("NOT SAVED", "#banners").tap("arm").sees("NOT SAVED", "#banners")
    assert me.flaws() == []
    me.page.evaluate("void makeRoom()")
    me.tap("#banners button")
    expect(me.page.locator("#banners")).to_be_empty()
    browser.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb"})
    me.tap("save", "save")
    me.page.add_init_script(HOLD_PYTHON)
    me.page.reload()
    me.sees("saves 1", ".notice").sees("Starting", "#line")
    me = me.killed().rest()
    assert stored(me, tmp_path) == [
        ["Jennie save", "Jennie wound leg", "Jennie wound arm", *["Jennie save"] * 2]
    ]

    me.page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    me.reloaded().sees("NOT SAVED", "#banners").press("start").do("back").tap("save").sees("NOT SAVED")


def test_a_second_tab_waits_or_takes_over_and_cannot_write_over_the_first(me, tmp_path):
    me.page.add_init_script("""{
        const request = navigator.locks.request.bind(navigator.locks);
        navigator.locks.request = (...all) => request(...all).catch(() => new Promise(() => {}));
    }""")  # as a frozen tab, which hears late that it has lost its turn
    me.press("start").do("back").reloaded().tap("save")
    second = me.new_tab().sees("open in another tab")
    me.tap("leg")
    second.find("#banners button").click()
    second.rest().tap("arm")
    me.tap("reshuffle").sees("NOT SAVED", "#banners")
    third = second.new_tab().sees("open in another tab")
    third.find("#banners button").click()
    second.sees("open in another tab")
    assert stored(third.rest(), tmp_path) == [["Jennie save", "Jennie wound leg", "Jennie wound arm"]]


def republish(folder):
    """The next version, with a word changed. Gives its download."""
    facts = json.loads(
        (folder / "service-worker.js").read_text("utf-8").partition(";\n")[0].partition("=")[2]
    )
    contents, files = gzip.decompress((folder / facts["version"] / "download.pack").read_bytes()), {}
    for name, size in facts["files"]:
        files[Path(name).name], contents = contents[:size], contents[size:]
    python = {name: content for name, content in files.items() if name.startswith("py") or ".pack" in name}
    python["first.pack"] = python["first.pack"].replace(b'title = "Menu"', b'title = "Mint"')
    version, published_files = assemble(python, {})
    shutil.rmtree(folder)
    (folder / version).mkdir(parents=True)
    for name, content in published_files.items():
        (folder / name).write_bytes(content)
    return folder / version / "download.pack"


def test_a_new_version_is_taken_whole_and_only_between_games(newcomer, folder, tmp_path):
    update = """async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const worker = registration.installing ?? registration.waiting ?? registration.active;
        while (!["activated", "redundant"].includes(worker.state)) {
            await new Promise((changed) => worker.addEventListener("statechange", changed));
        }
        return worker.state;
    }"""
    me, folder = newcomer, shutil.copytree(folder, tmp_path / "host" / "app")
    with published(folder) as link:
        me.open(link).press("start").do("back").tap("save")
        download = republish(folder)
        whole = download.read_bytes()
        download.write_bytes(whole[:-1000])
        assert me.page.evaluate(update) == "redundant"
        download.write_bytes(whole)
        assert me.page.evaluate(update) == "activated"
    me = me.killed().rest().sees("Menu", "#top").enter("goal yes")
    expect(me.page.locator("#banners")).to_be_empty()
    me.tap("round").sees("new version", "#banners").page.get_by_text("Switch to it").click()
    me.sees("Mint", "#top").sees("You win")
    assert len(me.page.evaluate("caches.keys()")) == 2  # this version, and the note of which one is taken
