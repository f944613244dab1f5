"""Measures how many one-operator edits of the RTL's source the qualifying runs catch.

    python3 tests/mutants/edits.py build/bin/torus PRESET [COUNT]

PRESET is none or bgl. It takes every edit, or a random sample of COUNT.

Compiling each edit apart would take hours. So one copy of the RTL holds the whole sample: each
edited expression stands beside its original, and the environment variable EDIT chooses among them.
The run that is asked for is one cycle long, so only the qualifying runs can catch an edit.

It fails if an edit survives that edits_PRESET.equivalent does not explain.
"""
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

HERE = Path(__file__).resolve().parent
RTL = HERE.parent.parent / "rtl"
FIRST_NUMBER = 7_000_000  # no constant of the RTL is near it
SEED = 2
FINDINGS = (1, 3, 4)  # the exit statuses of a mismatch, a violation and a deadlock

REPLACEMENTS = {
    "&&": ["||"], "||": ["&&"], "&": ["|"], "|": ["&"], "^": ["|", "&"], "==": ["!="], "!=": ["=="],
    "<": ["<=", ">="], "<=": ["<", ">"], ">": [">=", "<="], ">=": [">", "<"], "+": ["-"], "-": ["+"],
    "<<": [">>"], ">>": ["<<"], "!": [""], "~": [""],
}
TOKEN = re.compile(r"\d*'[a-z]?[0-9a-fx_]+|[\w$]+|::|[+-]:|&&|\|\||[=!<>]=|<<|>>|\+\+|\S")
NOT_LOGIC = re.compile(
    r"""//[^\n]* | `ifdef.*?`endif                                   # comments, assertions and cover points
      | (?<=\[) [^\[\]]* (?=\]\.)                                    # the index of a generate block
      | (?<=\[) [^\[\]?]* (?<![:+-]):(?!:) [^\[\]]* (?=\])           # a range's bounds, which are constants""",
    re.S | re.X)
OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")


@dataclass(frozen=True)
class Expression:
    file: str
    start: int
    end: int
    is_condition: bool


@dataclass(frozen=True)
class Edit:
    expression: Expression
    at: int
    old: str
    new: str


def end_of(tokens: list[re.Match[str]], first: int) -> int:
    """The token after the expression that begins with `first`."""
    depth = 0
    for at in range(first, len(tokens)):
        depth += (tokens[at][0] in OPENING) - (tokens[at][0] in CLOSING)
        if depth < 0 or (depth == 0 and tokens[at][0] in (";", ",")):
            return at
    return len(tokens)


def skip_constants(tokens: list[re.Match[str]], at: int) -> int:
    """Passes over what is worked out at elaboration, where no variable can choose."""
    word, following = tokens[at][0], [token[0] for token in tokens[at + 1 : at + 16]]
    if word in ("localparam", "parameter") or word.startswith("unused"):
        return end_of(tokens, at)
    if word == "function" and following[following.index("(") + 2 :][:1] == ["int"]:
        return next(end for end in range(at, len(tokens)) if tokens[end][0] == "endfunction")
    if word in ("for", "#") and following[0] == "(":
        end = at + 1
        while tokens[end][0] != ")":
            end = end_of(tokens, end + 1)
        return end
    return at


def find_edits(path: Path) -> Iterator[Edit]:
    """In the right sides of assignments, the conditions of statements, and port connections."""
    text = NOT_LOGIC.sub(lambda found: " " * len(found[0]), path.read_text())
    tokens = list(TOKEN.finditer(text))
    at = 0
    while (at := at + 1) < len(tokens) - 1:
        at = skip_constants(tokens, at)
        word = tokens[at][0]
        is_condition = word == "(" and tokens[at - 1][0] == "if"
        if not (word in ("=", "<=") or is_condition or (word == "(" and tokens[at - 2][0] == ".")):
            continue
        end = end_of(tokens, at + 1)
        is_generate = is_condition and [token[0] for token in tokens[end + 1 : end + 3]] == ["begin", ":"]
        expression = Expression(path.name, tokens[at + 1].start(), tokens[end].start(), is_condition)
        for token in [] if is_generate else tokens[at + 1 : end]:
            for new in REPLACEMENTS.get(token[0], []):
                yield Edit(expression, token.start(), token[0], new)
        at = end


def write_rtl(folder: Path, edits: dict[int, Edit]) -> None:
    shutil.copytree(RTL, folder, dirs_exist_ok=True)
    choices: dict[Expression, dict[int, Edit]] = defaultdict(dict)
    for number, edit in edits.items():
        choices[edit.expression][number] = edit
    for where in sorted(choices, key=lambda expression: -expression.start):
        path = folder / where.file
        text = path.read_text()
        form = "|({}\n)" if where.is_condition else "({}\n)"
        chain = "".join(
            f"torus_pkg::edit == {number} ? "
            + form.format(f"{text[where.start:edit.at]} {edit.new} {text[edit.at + len(edit.old):where.end]}")
            + " : "
            for number, edit in choices[where].items())
        path.write_text(text[: where.start] + chain + form.format(text[where.start : where.end]) + text[where.end :])
    package = folder / "torus_pkg.sv"
    selector = 'int edit = $c32("std::atoi(std::getenv(\\"EDIT\\"))");'
    package.write_text(package.read_text().replace("package torus_pkg;", f"package torus_pkg; {selector}"))


def elaborated(torus: str, preset: str, edits: dict[int, Edit], folder: Path) -> list[int]:
    """The edits that are not in a part which this hardware leaves out."""
    write_rtl(folder / "all", edits)
    subprocess.run([torus, "export", folder / "ip", "--preset", preset], check=True, capture_output=True)
    defaults = re.findall(r"parameter (?:integer )?(\w+) *= *(\d+)", (folder / "ip/example/torus_tb.v").read_text())
    names = set(re.findall(r"parameter +int +(\w+)", (RTL / "torus_node.sv").read_text()))
    subprocess.run(
        ["verilator", "--xml-only", "--xml-output", "all.xml", "-Wno-fatal", "-Wno-lint", "--top-module", "torus_node",
         "-F", "all/torus.f", *(f"-G{name}={value}" for name, value in defaults if name in names)],
        check=True, cwd=folder, stderr=subprocess.DEVNULL)
    constants = {int(digits, 16) for digits in re.findall(r"32&apos;s?h(\w+)", (folder / "all.xml").read_text())}
    return sorted(constants & edits.keys())


def mark(edit: Edit) -> str:
    return f"<[{edit.old} to {edit.new or 'nothing'}]>"


def describe(edit: Edit) -> str:
    """Its file and its line, with the edit marked."""
    text = (RTL / edit.expression.file).read_text()
    before = text[text.rfind("\n", 0, edit.at) + 1 : edit.at]
    after = text[edit.at + len(edit.old) : text.index("\n", edit.at)].partition("//")[0]
    return " ".join(f"{edit.expression.file}: {before}{mark(edit)}{after}".split())


def bare(text: str) -> str:
    return re.sub(r"//.*|\s", "", text)


def is_explained(edit: Edit, explanations: list[str]) -> bool:
    """Whether one of the lines describes it, however the source has been laid out since."""
    text = (RTL / edit.expression.file).read_text()
    marked = bare(f"{text[:edit.at]}{mark(edit)}{text[edit.at + len(edit.old):]}")
    quotes = (line.partition(": ") for line in explanations if mark(edit) in line)
    return any(file == edit.expression.file and bare(quote) in marked for file, _, quote in quotes)


def is_caught(torus: str, preset: str, folder: Path, number: int) -> bool:
    """Each edit has a cache of its own, since a pass is remembered; the compiled router is shared."""
    cache = folder / str(number) / "torus"
    cache.mkdir(parents=True)
    for router in (folder / "0/torus").glob("*.so"):
        (cache / router.name).symlink_to(router)
    with subprocess.Popen(
            [torus, "cosim", "--rtl", folder / "sample", "--preset", preset, "--dims", "2", "--warmup", "0",
             "--cycles", "1", "--threads", "1", "--waveform", "none", "--failure-dir", cache],
            env={**os.environ, "EDIT": str(number), "XDG_CACHE_HOME": str(cache.parent)},
            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as run:
        assert run.stderr
        said = run.stderr.readline()
        has_failed = "has failed; making it small" in said
        if has_failed:  # making it small takes longer than finding it
            run.kill()
        else:
            said += run.stderr.read()
    if not has_failed and run.returncode not in (0, *FINDINGS):
        sys.exit(f"edit {number} ended with {run.returncode}:\n{said}")
    print(number, said.strip() or f"exit status {run.returncode}", file=sys.stderr)
    return run.returncode != 0


def main(torus: str, preset: str, count: str = "") -> int:
    edits = dict(enumerate((edit for path in sorted(RTL.glob("*.sv")) for edit in find_edits(path)), FIRST_NUMBER))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        population = elaborated(torus, preset, edits, folder)
        sample = sorted(random.Random(SEED).sample(population, int(count))) if count else population
        write_rtl(folder / "sample", {number: edits[number] for number in sample})
        if is_caught(torus, preset, folder, 0):
            sys.exit("the copy fails without any edit")
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            verdicts = list(pool.map(lambda number: is_caught(torus, preset, folder, number), sample))
    explained = (HERE / f"edits_{preset}.equivalent").read_text().splitlines()
    survivors = [edits[number] for number, verdict in zip(sample, verdicts) if not verdict]
    missed = [describe(survivor) for survivor in survivors if not is_explained(survivor, explained)]
    caught = len(sample) - len(survivors)
    print(*missed, sep="\n")
    print(f"{len(sample)} of {len(population)} edits: {caught} caught, {len(survivors) - len(missed)} equivalent, "
          f"{len(missed)} missed; {100 * caught / (caught + len(missed)):.1f}% of those that change a pin")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if 3 <= len(sys.argv) <= 4 else __doc__)
