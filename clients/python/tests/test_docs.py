"""Runs the commands that the docs show. CONTRIBUTING.md says how their blocks are marked."""

import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import BIN, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(.*)\n((?:.*\n)*?)```|(?<=\n\n)((?:    .*\n)+)", re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)")
COMMAND = re.compile(r"^\s*(?:\$ )?(lyceumd?(?: [a-z][a-z-]*)*)( .*)?$", re.MULTILINE)
# A definite no, and stopping at a limit, are answers.
ON_ERROR = "trap 's=$?; ((s == 3 || s == 4)) || { echo \"$BASH_COMMAND\" >&2; exit $s; }' ERR\n"


def table(header, row):
    draw = random.Random(1)
    return "\n".join([header, *(row(draw.random(), draw.random()) for _ in range(90))])


def write_the_readers_files(folder):
    examples = ROOT / "examples"
    letters = table("letter,x,y", lambda x, y: f"{'ABC'[int(3 * x)]},{x:.3f},{y:.3f}")
    sums = table("{}", lambda x, y: f"{x:.3f},{y:.3f},{x + y + x * y:.3f}")
    for names, text in {
        "letter.csv new.csv test.csv": letters,
        "credit.arff weather.arff": table(
            "@relation r\n@attribute x numeric\n@attribute c {a,b}\n@data",
            lambda x, y: f"{x},{'ab'[x > y]}"),
        "houses.csv": sums.format("area,age,price"),
        "cars.csv": sums.format("weight,power,fuel"),
        "heights.csv": table("height", lambda x, y: f"{160 + 20 * (x > 0.5) + 9 * y:.1f}"),
        "messages.tsv more.tsv new.tsv news.tsv": (examples / "learning/notes.tsv").read_text(),
        "domain.pddl": (examples / "blocks/domain.pddl").read_text(),
        "problem.pddl": (examples / "blocks/problem.pddl").read_text(),
        "games.pdn": '[Event "e"]\n1. 11-15 22-18 *\n\n' * 3,
        "game.sgf": "(;SZ[9];B[ee];W[cc])",
        "positions.txt": "7422341735647741166133573473242566\n",
        "roster.csv": "Username,Name\ns1,First Student\n",
    }.items():
        for name in names.split():
            (folder / name).write_text(text)
    shutil.copytree(examples / "blocks", folder / "ipc/blocks")
    (folder / "examples").symlink_to(examples)
    (folder / "build").mkdir()
    (folder / "build/release").symlink_to(BIN.parent)
    (folder / ".local/state").mkdir(parents=True)
    (folder / ".local/state/lyceum").symlink_to(folder / "data")


def check_the_spelling_of(block):
    for command, rest in COMMAND.findall(block.replace("\\\n", "")):
        words = command.split()
        usage = subprocess.run([BIN / words[0], *words[1:], "--help"], capture_output=True,
                               text=True, check=True).stdout
        for option in re.findall(r" (--[a-z-]+)", rest):
            assert option in usage, command


def run(script, folder, variables, on_terminal):
    ours, theirs = os.openpty() if on_terminal else (None, subprocess.PIPE)
    finished = subprocess.run(["timeout", "100", "bash", "-c", f"{ON_ERROR}{script}\nexit 0"],
                              cwd=folder, env=variables, input=b"", stdout=theirs,
                              stderr=subprocess.PIPE)
    assert finished.returncode == 0, finished.stderr.decode()
    if not on_terminal:
        return finished.stdout.decode()
    os.close(theirs)
    # A terminal ends with an error, which cat passes over.
    return subprocess.run(["cat"], stdin=ours, capture_output=True, text=True).stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_commands_of_a_page_work(page, server, tmp_path):
    write_the_readers_files(tmp_path)
    local = {"PATH": f"{BIN}:{Path(sys.executable).parent}:{os.environ['PATH']}", "HOME": tmp_path}
    remote = {**local, "LYCEUM_SERVER": server.address}
    for marks, block, indented in BLOCK.findall(page.read_text()):
        if marks == "sh manual":
            check_the_spelling_of(block)
            continue
        if marks not in ("sh", "sh server", "console"):
            assert not COMMAND.search(block + indented), "mark this block as sh"
            continue
        lines = block.replace("\\\n", "").splitlines()
        shown = [line for line in lines if marks == "console" and not line.startswith("$ ")]
        script = "\n".join(line.removeprefix("$ ") for line in lines if line not in shown)
        script = re.sub(r"(localhost|lab):50051", server.address, script)
        script = script.replace("localhost:8050", server.http_address)
        script = script.replace("lyc_...", server.token.strip())
        printed = run(script, tmp_path, remote if marks == "sh server" else local, bool(shown))
        expected = " ".join(shown).split()
        assert printed.split()[:len(expected)] == expected


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_link_leads_somewhere_and_every_page_is_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        for path, anchor in LINK.findall(BLOCK.sub("", page.read_text())):
            target = (page.parent / path).resolve() if path else page
            assert target.exists(), (page, path)
            assert not anchor or anchor in anchors_of(target), (page, path, anchor)
            if target.suffix == ".md" and target not in reached:
                reached.append(target)
    assert {*PAGES, *(ROOT / "benchmarks").rglob("*.md")} <= set(reached)
