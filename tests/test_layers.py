"""A part of svmlib imports only from the parts before it, and the core needs only NumPy."""

import ast
import subprocess
import sys

from browsing import ROOT

from svmlib import moved

# The parts of each package, in order. docs/architecture.md gives their jobs.
LAYERS = {
    "svmlib": "moved language base kernels solver models search store data figures study grading "
    "exercises site cli __main__",
    "svmlib.data": "sets readers",
    "svmlib.figures": "toolkit scenes drawing display plots widget",
    "svmlib.grading": "errors wording kinds translating catalogue practice course homework "
    "marking otter commands",
    "svmlib.site": "errors translation browser extensions printing commands",
}


def modules():
    for path in [*ROOT.glob("svmlib/**/*.py"), *ROOT.glob("exercises/*.py")]:
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removeprefix("svmlib.")
        yield f"svmlib.{name}", path


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level != 1:  # Level 1 is the same part.
            assert node.level == 0, f"{path} hides an import from another part"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def part(name, package):
    """The part of `package` that a dotted name lies in, or None."""
    if name.startswith(f"{package}."):
        return name.removeprefix(f"{package}.").split(".")[0]
    return None


def test_every_file_lies_in_a_known_part():
    for package, order in LAYERS.items():
        found = {part(name, package) for name, _ in modules()}
        assert found - {None, "__init__"} <= set(order.split()), package


def test_parts_import_only_from_earlier_parts():
    upwards = []
    for package, listed in LAYERS.items():
        order = listed.split()
        for module, path in modules():
            if part(module, package) in order:  # A package's front door may gather any name.
                later = order[order.index(part(module, package)) + 1 :]
                upwards += [
                    (module, name) for name in imports(path) if part(name, package) in later
                ]
    assert upwards == []


def test_the_front_door_is_used_only_by_parts_after_all_that_it_gathers():
    order = LAYERS["svmlib"].split()
    early = order[: order.index("data") + 1]
    for module, path in modules():
        if part(module, "svmlib") in early:
            assert {part(name, "svmlib") for name in imports(path)} <= {None, *order}, module


def test_the_source_uses_no_old_module_name():
    old = tuple(f"svmlib.{name}." for name in moved.MOVED)
    used = [
        (m, name) for m, path in modules() for name in imports(path) if f"{name}.".startswith(old)
    ]
    assert used == []


def test_the_solver_the_scenes_and_the_checks_need_only_numpy():
    program = """
import sys
before = set(sys.modules)

import svmlib
from svmlib.figures import scenes
from svmlib.figures.drawing import markup
from svmlib.grading import catalogue, check

for name in scenes.SCENES:
    markup.draw({"scene": name, "state": {}})
catalogue.chapters()
kernels_the_trick = "A"
check("kernels-the-trick")
loaded = {name.split(".")[0] for name in set(sys.modules) - before}
print(sorted(name for name in loaded - set(sys.stdlib_module_names) if "cython" not in name))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.splitlines()[-1:] == ["['numpy', 'svmlib']"], done.stdout + done.stderr
