import json
import os
import re
import socket
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from pathlib import Path
from urllib.request import urlopen

import pytest
from PIL import Image

from tabard_build import cli, python, site, tools

ROOT = Path(__file__).parents[2]


def refusal(*arguments):
    with pytest.raises(SystemExit) as stop:
        cli.main([str(each) for each in arguments])
    return stop.value.code


def files(folder):
    return {
        f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*") if f.is_file()
    }


@pytest.mark.parametrize("command", [["build"], ["native", "apk"]])
def test_a_folder_of_other_files_is_left_alone(tmp_path, command):
    (tmp_path / "index.html").write_text("mine")
    assert "not a Tabard build" in refusal(*command, "--out", tmp_path)
    assert "is a file" in refusal(*command, "--out", tmp_path / "index.html")
    assert files(tmp_path) == {"index.html": b"mine"}


@pytest.mark.parametrize("base", ["https://example.org/larp/", '/a"b/', "/a b/", "../up"])
def test_a_base_url_must_be_a_path(tmp_path, base):
    assert "takes a path" in refusal("build", "--out", tmp_path, "--base-url", base)


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Cannot serve on port {port}" in refusal("serve", "--port", port)


def test_a_missing_node_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(tools.BuildError, match=r"needs Node\.js"):
        tools.run("node")


@pytest.mark.slow
def test_a_syntax_error_names_its_file_and_line(tmp_path):
    (entry := tmp_path / "broken.py").write_text("fine = 1\nnot fine here\n")
    with pytest.raises(tools.BuildError, match=r'main\.py", line 2'):
        python.app_archive(entry)


@pytest.mark.slow
def test_a_rebuild_is_the_same_release_and_keeps_what_the_host_added(tmp_path):
    cli.main(["build", "--out", str(tmp_path), "--base-url", "larp/2027"])
    first = files(tmp_path)
    assert b'<base href="/larp/2027/">' in first["index.html"]
    for name in ("CNAME", "stale.js"):
        (tmp_path / name).write_text(name)
    with (tmp_path / "tabard-files.txt").open("a") as ours:
        ours.write("\nstale.js")
    site.build(tmp_path, "/larp/2027/")
    assert files(tmp_path) == first | {"CNAME": b"CNAME"}


def test_the_npm_lock_names_no_registry():
    packages = json.loads((tools.NODE / "package-lock.json").read_text())["packages"]
    assert all(
        "integrity" in entry and "resolved" not in entry for entry in [*packages.values()][1:]
    )


def test_native_stages_an_app_that_imports_and_hands_it_to_flet(tmp_path, monkeypatch):
    (flet := tmp_path / "flet").write_text('#!/bin/sh\necho "$@" > called\n')
    flet.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    cli.main(["native", "aab", "--out", str(out := tmp_path / "staged")])

    assert (out / "called").read_text() == "build aab --yes\n"
    project = tomllib.loads((out / "pyproject.toml").read_text())
    needs = {need.partition("==")[0] for need in project["project"]["dependencies"]}
    assert needs >= {"flet", "flet-camera", "msgspec", "pillow", "pynacl", "pyzbar", "tinydb"}
    assert "flet-web" not in needs
    assert project["tool"]["flet"]["permissions"] == ["camera"]
    source = out / project["tool"]["flet"]["app"]["path"]
    assert Image.open(source / "assets/icon.png").size == (1024, 1024)
    assert (source / "assets/fonts/Body.ttf").exists()
    script = "import main, data, rules; print(main.start.__code__.co_filename, data, rules)"
    said = subprocess.check_output([sys.executable, "-c", script], cwd=source, text=True)
    assert said.count(str(source)) == 3

    flet.write_text("#!/bin/sh\nexit 1\n")
    assert "flet build ipa failed" in refusal("native", "ipa", "--out", out)


@pytest.mark.slow
def test_the_wheel_serves_the_same_app_outside_the_checkout(tmp_path, built):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    installed = tmp_path / "installed"
    subprocess.run([*pip, "install", "--no-deps", "--target", installed, wheel], check=True)
    assert not any("node_modules" in name for name in zipfile.ZipFile(wheel).namelist())

    # -S leaves out the editable install's path to the checkout.
    path = os.pathsep.join([str(installed), sysconfig.get_path("purelib")])
    with subprocess.Popen(
        [sys.executable, "-S", installed / "bin/tabard", "serve", "--port", "0"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": path, "TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            [url] = re.findall(r"http://localhost:\d+/", server.stdout.readline())
            with urlopen(url + "sw.js") as response:
                served = response.read()
        finally:
            server.terminate()
    assert served == (built / "sw.js").read_bytes()  # it holds every file's hash
