"""What make does with the .venv that it finds."""

import os
import shutil
import subprocess
import sys
import venv

import pytest

from tests.rig import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("make") or os.name == "nt", reason="needs make")


@pytest.fixture
def project(tmp_path):
    """Return a copy of the project with a .venv that is set up, and that holds something of the
    user's."""
    here = tmp_path.resolve() / "my game"
    (here / "host_sim").mkdir(parents=True)
    (here / "host_sim/__init__.py").touch()
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, here / name)
    venv.create(here / ".venv", symlinks=True)
    [packages] = here.glob(".venv/lib/*/site-packages")
    (packages / "project.pth").write_text(str(here))
    for name in ("blessed", "platformdirs"):
        (packages / f"{name}.py").touch()
    (packages / "pip.py").write_text("print('pip was run')")  # the real one needs a network
    (here / ".venv/pyvenv.cfg").write_text(
        f"home = {sys.base_prefix}/bin\ninclude-system-site-packages = false\n"
    )
    for name in ("mine.txt", ".run"):
        (here / ".venv" / name).touch()
    return here


def make(folder, *settings):
    command = ["make", ".venv/.run", f"PYTHON={sys.executable}", *settings]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_a_venv_that_works_is_left_alone_by_whatever_name_the_folder_is_reached(project):
    (project / ".venv/made-by-make").touch()
    [path_file] = project.rglob("project.pth")
    (other_name := project.with_name("other name")).symlink_to(project)
    path_file.write_text(str(other_name))
    assert make(project).stderr == ""
    assert (project / ".venv/mine.txt").exists()


def test_another_tools_venv_is_used_as_it_is(project):
    moved = project.rename(project.with_name("moved"))
    assert "pip was run" in make(moved).stderr
    assert (moved / ".venv/mine.txt").exists()


def test_another_tools_broken_venv_is_named(project):
    (project / ".venv/bin/python").unlink()
    assert "The Python in .venv does not work" in make(project).stderr
    assert (project / ".venv/mine.txt").exists()


def test_its_own_venv_is_made_again_in_a_copy_of_the_folder(project):
    (project / ".venv/made-by-make").touch()
    copy = shutil.copytree(project, project.with_name("copy"), symlinks=True)
    assert make(copy, f"PYTHON={fake_python(copy / 'new', 0)}").returncode == 0
    assert [(copy / ".venv" / name).exists() for name in ("mine.txt", "made-by-make")] == [
        False,
        True,
    ]


def test_its_own_venv_is_made_again_if_a_package_has_gone(project):
    (project / ".venv/made-by-make").touch()
    next(project.rglob("blessed.py")).unlink()
    assert make(project, f"PYTHON={fake_python(project / 'new', 0)}").returncode == 0
    assert not (project / ".venv/mine.txt").exists()


def fake_python(folder, status, name="python3"):
    """Write a fake Python, which exits with that status, and makes a venv of links to itself."""
    folder.mkdir(exist_ok=True)
    makes_a_venv = '[ "$2" = venv ] && mkdir "$3/bin" && ln -s "$0" "$3/bin/python"'
    (folder / name).write_text(f"#!/bin/sh\n{makes_a_venv}\nexit {status}\n")
    (folder / name).chmod(0o755)
    return folder / name


@pytest.mark.parametrize("newer", ["old/python3.14", "further on/python3", None])
def test_a_python_that_is_new_enough_is_found_or_else_asked_for(project, tmp_path, newer):
    shutil.rmtree(project / ".venv")
    fake_python(tmp_path / "old", 1)
    for tool in ("make", "rm", "mkdir", "touch", "ln", "true"):
        (tmp_path / "old" / tool).symlink_to(shutil.which(tool))
    if newer:
        fake_python((tmp_path / newer).parent, 0, (tmp_path / newer).name)
    env = {"PATH": f"{tmp_path}/old:{tmp_path}/further on"}
    done = subprocess.run(["make", ".venv/.run"], cwd=project, env=env, capture_output=True)
    if newer:
        assert (done.returncode, (project / ".venv/bin/python").readlink()) == (0, tmp_path / newer)
    else:
        assert b"needs Python 3.11 or later. Get it from" in done.stderr
