"""The real program in a process of its own."""

import json
import subprocess
import sys

COMMAND = [sys.executable, "-m", "companion"]


def run(*arguments, stdin=b"", **options):
    done = subprocess.run([*COMMAND, *map(str, arguments)], input=stdin, capture_output=True, **options)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return done


def replies(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


class Stream:
    """`companion do -`, kept open."""

    def __init__(self, game, **options):
        arguments = [*COMMAND, "do", "-", "--json", "--game", str(game)]
        self.process = subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)

    def say(self, line):
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
