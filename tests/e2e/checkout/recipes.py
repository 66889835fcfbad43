"""Follows the recipes of docs/contributing.md in a copy of the checkout.

Usage: recipes.py CHECKOUT. It builds all of Arwic, so it is a slow test.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

END = r"\Z"

# Where the page puts each of its blocks of C: a file, and what follows there.
PLACES = [
    ("proto/bus/declared/events.def", END),
    ("proto/ace/game_chat.c", r"^const layout chat_layouts"),
    ("proto/ace/game_chat.c", r"^    \{0\},\n\};\n\Z"),
    ("statesvc/owners/chat.c", r"(?<=switch \(entry->type\) \{\n)"),
    ("statesvc/owners/chat_log.c", r"^\}\n\nconst owner"),
    ("uiproc/skin/ids/panels.def", END),
    ("uiproc/skin/modern_honour.c", END),
    ("uiproc/panels/honour.c", END),
    ("uiproc/skin/ids/screens.def", r"^#undef DECLARE_SCREEN"),
    ("uiproc/skin/modern_fanfare.c", END),
    ("uiproc/screens/fanfare.c", END),
    ("uiproc/screens/controllers.h", END),
    ("uiproc/screens/ui.c", r"^// What can open over"),
    ("proto/bus/declared/commands.def", END),
    ("statesvc/owners/honour.c", END),
    ("scripts/cli/commands/honour.c", END),
]

# The lines that it gives in its sentences.
LINES = [
    ("uiproc/screens/ui.c", r"(?<=MODALS\[\] = \{)", "plan_fanfare, "),
    ("statesvc/owners/owners.def", END, "OWNER(honour)\n"),
    ("scripts/cli/commands/groups.def", END, "COMMAND_GROUP(honour)\n"),
]


def insert(path: Path, before: str, text: str) -> None:
    old = path.read_text() if path.exists() else ""
    found = re.search(before, old, re.MULTILINE)
    if not found:
        sys.exit(f"{path} is no longer as the page describes it")
    path.write_text(old[:found.start()] + text + old[found.start():])


def follow_page(top: Path) -> None:
    page = (top / "docs/contributing.md").read_text()
    blocks = re.findall(r"```c\n(.*?) *```", page, re.DOTALL)
    for (name, before), block in zip(PLACES, blocks, strict=True):
        insert(top / name, before, textwrap.dedent(block))
    for name, before, line in LINES:
        insert(top / name, before, line)


def run(*words: str | Path, given: str = "") -> str:
    done = subprocess.run(words, input=given, text=True, capture_output=True)
    if done.returncode:
        sys.exit(f"{words} failed:\n{done.stdout[-4000:]}{done.stderr}")
    return done.stdout


def check_result(build: Path) -> None:
    arwic, listing = build / "bin/arwic", build / "elements.json"

    def on_screen() -> str:
        run(build / "libexec/arwic/uiproc", "--elements", listing,
            "--screenshot", build / "screen.png")
        return listing.read_text()

    run(arwic, "play", "--offline", "--detach")
    try:
        run(arwic, "inject", "-", given='{"type": "player_created", "id": 1}\n'
            '{"type": "title_earned", "id": 7}\n')
        assert "You have earned title 7." in on_screen()
        run(arwic, "acknowledge")
        assert "You have earned" not in on_screen()
        assert "Title 7" in on_screen()
    finally:
        run(arwic, "stop")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        top, build = Path(scratch, "arwic"), Path(scratch, "arwic/build/try")
        shutil.copytree(sys.argv[1], top,
                        ignore=shutil.ignore_patterns(".git", "build"))
        follow_page(top)
        run("cmake", "-S", top, "-B", build, "-G", "Ninja",
            "-DCMAKE_BUILD_TYPE=None", "-DARWIC_WERROR=ON")
        run("ninja", "-C", build, "-j", str(os.cpu_count()))
        for name in list(os.environ):
            if name.startswith(("XDG_", "ARWIC_")) or "DISPLAY" in name:
                del os.environ[name]
        os.environ.update(HOME=scratch, XDG_RUNTIME_DIR=scratch)
        check_result(build)


if __name__ == "__main__":
    main()
