"""The Python that phones run: archives of bytecode, so that nothing is compiled at start."""

import io
import json
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from importlib import metadata
from pathlib import Path

import flet_web
from packaging.requirements import Requirement

from app import release
from tabard_build.tools import NODE, BuildError, cache, cached, digest, run, say

PYODIDE = Path(flet_web.get_package_web_dir(), "pyodide")

_PHONE = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "python_version": "3.14",
    "python_full_version": "3.14.0",
    "extra": "",
}
_WHEEL_PLATFORM = "pyemscripten_2026_0_wasm32"

# Modules that phones do without. A test fails if anything that they do get imports one.
LEFT_OUT = (
    # For terminals and developers
    *("_pyrepl", "argparse", "asyncio.__main__", "asyncio.tools", "bdb", "cProfile", "cmd", "code"),
    *("compileall", "doctest", "filecmp", "fileinput", "getopt", "getpass", "json.__main__"),
    *("json.tool", "modulefinder", "optparse", "pdb", "pickletools", "profile", "pstats", "pyclbr"),
    *("pydoc", "pyodide.console", "symtable", "tabnanny", "timeit", "trace", "unittest", "zipapp"),
    *("charset_normalizer.__main__", "charset_normalizer.cli"),
    *("flet.pytest_plugin", "qrcode.console_scripts"),
    # For networks and other processes
    *("concurrent.futures.interpreter", "concurrent.interpreters", "email", "ftplib", "http"),
    *("imaplib", "logging.config", "logging.handlers", "mailbox", "multiprocessing", "netrc"),
    *("poplib", "smtplib", "socketserver", "urllib.request", "urllib.robotparser", "wsgiref"),
    *("concurrent.futures.process", "xmlrpc"),
    # For formats that the app never meets
    *("configparser", "dbm", "importlib.metadata", "plistlib", "sqlite3", "tarfile", "wave"),
    *("xml.dom", "xml.sax"),
    # Compiled modules do their work
    *("_pydatetime", "_pyio", "ctypes"),
)

_COMPILE = NODE / "compile.js"
_COMPILER = digest(_COMPILE.read_bytes(), metadata.version("flet-web"))
_RECIPE = digest(Path(__file__).read_bytes(), _COMPILER)

Files = Mapping[str, bytes]


def requirements(name: str) -> set[str]:
    """Every distribution that an installed one needs on a phone."""
    try:
        needs = [Requirement(line) for line in metadata.requires(name) or ()]
    except metadata.PackageNotFoundError:
        raise BuildError(f"{name} is not installed. Install Tabard again.") from None
    direct = {need.name for need in needs if need.marker is None or need.marker.evaluate(_PHONE)}
    return direct.union(*map(requirements, direct))


def app_sources() -> dict[str, bytes]:
    sources = release.sources()
    return sources | {f"app/{release.STAMP}": release.fingerprint_of(sources)}


def app_archive(entry: Path | None) -> bytes:
    """The app, with `entry` as its top-level `main` module."""
    sources = app_sources()
    sources["main.py"] = entry.read_bytes() if entry else sources["app/main.py"]
    return _zip(_compiled(sources, optimize=0))


def standard_sources() -> Files:
    sources = _unzip([PYODIDE / "python_stdlib.zip"])
    return {name: source for name, source in sources.items() if _is_needed(name)}


def standard_library() -> Path:
    def make(folder: Path) -> None:
        (folder / "stdlib.zip").write_bytes(_zip(_compiled(standard_sources(), optimize=2)))

    return cached("stdlib", _RECIPE, "Packing Python's standard library", make) / "stdlib.zip"


def libraries() -> Path:
    """A folder with `libraries.zip`, and each compiled module as `package.module.so`."""
    names = sorted(requirements("tabard"))

    def make(folder: Path) -> None:
        files = dict(library_files(names))
        for name in [name for name in files if name.endswith(".so")]:
            module = name.partition(".")[0].replace("/", ".")
            (folder / f"{module}.so").write_bytes(files.pop(name))
        # Docstrings stay: a dataclass without one spends a millisecond making it up.
        (folder / "libraries.zip").write_bytes(_zip(_compiled(files, optimize=1)))

    return cached("libraries", digest(_RECIPE, *map(pin, names)), "Packing the libraries", make)


def pin(name: str) -> str:
    return f"{name}=={metadata.version(name)}"


def library_files(names: Sequence[str]) -> Files:
    """Pure libraries as installed here, and the WebAssembly wheels of the others."""
    files = {
        file.as_posix(): file.read_binary()
        for name in filter(is_pure, names)
        for file in metadata.files(name) or ()
        if ".." not in file.parts and _is_needed(file.as_posix())
    }
    if binary := [pin(name) for name in names if not is_pure(name)]:
        with tempfile.TemporaryDirectory() as folder:
            run(
                *(sys.executable, "-m", "pip", "download", "--no-deps", "--dest", folder),
                *("--only-binary=:all:", "--platform", _WHEEL_PLATFORM),
                *("--python-version", _PHONE["python_version"], *binary),
            )
            files |= _unzip(Path(folder).iterdir())
    # Every compiled module is linked at every start, so one that comes as Python too goes as that.
    spare = {name for name in files if name.endswith(".so") and f"{name.split('.')[0]}.py" in files}
    return {name: files[name] for name in files if _is_needed(name) and name not in spare}


def is_pure(name: str) -> bool:
    return "-none-any" in (metadata.distribution(name).read_text("WHEEL") or "")


def _is_needed(name: str) -> bool:
    if ".dist-info/" in name:
        return "licen" in name.lower()
    if name.replace("/", ".").startswith(tuple(f"{module}." for module in LEFT_OUT)):
        return False
    return not name.endswith((".pyc", ".pyi", ".c", ".h", ".pyx")) and "/tests/" not in name


def _compiled(files: Files, optimize: int) -> Files:
    """Sources become bytecode, each compiled only if no earlier build has seen it."""
    store = cache(f"bytecode-{_COMPILER}")
    store.mkdir(exist_ok=True)
    modules = {
        name: store / digest(name, source, str(optimize))
        for name, source in files.items()
        if name.endswith(".py")
    }
    if new := {name: kept for name, kept in modules.items() if not kept.exists()}:
        say(f"Compiling {len(new)} of {len(modules)} modules")
        with tempfile.TemporaryDirectory(dir=store) as scratch:
            drafts = {name: Path(scratch, kept.name) for name, kept in new.items()}
            jobs = [(name, files[name].decode(), optimize, str(drafts[name])) for name in new]
            Path(scratch, "jobs.json").write_text(json.dumps(jobs))
            run("node", _COMPILE, PYODIDE, Path(scratch, "jobs.json"))
            for name, kept in new.items():
                drafts[name].replace(kept)
    others = {name: content for name, content in files.items() if name not in modules}
    return others | {f"{name}c": kept.read_bytes() for name, kept in modules.items()}


def _unzip(archives: Iterable[Path]) -> Files:
    files: dict[str, bytes] = {}
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            files |= {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
    return files


def _zip(files: Files) -> bytes:
    """Undated and sorted, so that unchanged code is not an update.

    Not compressed: for the download it is compressed as a whole, which is a sixth smaller.
    """
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()
