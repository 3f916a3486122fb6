"""The static web app: a folder for any HTTPS host."""

import json
import re
from pathlib import Path

from tabard_build import artwork, fonts, icons, pieces, python
from tabard_build.client import CLIENT, flutter_client
from tabard_build.folder import check_is_ours, write
from tabard_build.pieces import integrity
from tabard_build.tools import BuildError, digest, node_modules, patched, say

WEB = Path(__file__).with_name("web")

_CLIENT_FILES = (
    "flutter.js",
    "canvaskit/canvaskit.js",
    "canvaskit/canvaskit.wasm",
    "assets/AssetManifest.bin.json",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
    "pyodide/pyodide.asm.wasm",
)
_SODIUM = "libsodium-wrappers-sumo/dist/modules-sumo-esm/libsodium-wrappers.mjs"
_VENDOR_FILES = {
    "libsodium.js": "libsodium-sumo/dist/modules-sumo-esm/libsodium-sumo.mjs",
    "zxing.js": "zxing-wasm/dist/iife/reader/index.js",
    "zxing_reader.wasm": "zxing-wasm/dist/reader/zxing_reader.wasm",
}

Site = dict[str, bytes]


def build(out: Path, base_url: str | None = None, entry: Path | None = None) -> None:
    """Without `base_url` the site works under any path. `entry` stands in for app/main.py."""
    base = _base(base_url)
    check_is_ours(out)
    say("Building the web app")
    site = _shell() | _client() | _fonts(entry) | _vendor() | _python(entry)
    site["index.html"] = patched(WEB / "index.html", {'base href="./"': f'base href="{base}"'})
    later = fonts.on_demand()
    version = digest(
        *(f"{name} {integrity(file)}" for name, file in sorted((site | later).items()))
    )
    site["release.js"] = _release_module(site, version)
    script = site.pop("sw.js")
    files, file_pieces = pieces.cut(site)
    later_files, later_pieces = pieces.cut(later)
    release = json.dumps({"version": version, "files": files, "fonts": later_files})
    worker = {"sw.js": f"const RELEASE = {release};\n".encode() + script}
    # The whole files serve the first page, and browsers that run no service worker.
    write(out, site | later | file_pieces | later_pieces | worker | _notices())
    say(f"Built {out}: a first visit takes {sum(map(len, file_pieces.values())) / 1e6:.1f} MB")


def _base(base_url: str | None) -> str:
    if base_url is None:
        return "./"
    if not re.fullmatch(r"[\w.~%/-]*", base_url, re.ASCII) or ".." in base_url:
        raise BuildError(f"--base-url takes a path such as /tabard/, not {base_url!r}.")
    return "/" + "".join(f"{part}/" for part in base_url.split("/") if part)


def _shell() -> Site:
    site = {file.name: file.read_bytes() for file in WEB.iterdir() if file.is_file()}
    site["icons/tabard.svg"] = artwork.ICON.read_bytes()
    return site | {f"icons/{size}.png": artwork.icon(size).read_bytes() for size in (192, 512)}


def _client() -> Site:
    site = {name: (CLIENT / name).read_bytes() for name in _CLIENT_FILES}
    for name in ("pyodide/pyodide", "pyodide/pyodide.asm"):  # not every host knows .mjs
        site[f"{name}.js"] = (CLIENT / f"{name}.mjs").read_bytes()
    return site | {"main.dart.js": flutter_client()}


def _fonts(entry: Path | None) -> Site:
    code = [source for name, source in python.app_sources().items() if name.endswith(".py")]
    return fonts.bundled(icons.named_in([*code, entry.read_bytes() if entry else b""]))


def _vendor() -> Site:
    modules = node_modules()
    site = {f"vendor/{name}": (modules / file).read_bytes() for name, file in _VENDOR_FILES.items()}
    # A worker has no import map to resolve a package's name.
    site["vendor/sodium.js"] = patched(
        modules / _SODIUM, {'from"libsodium-sumo"': 'from"./libsodium.js"'}
    )
    return site


def _python(entry: Path | None) -> Site:
    lock = json.loads((CLIENT / "pyodide/pyodide-lock.json").read_bytes())
    return {
        "pyodide/pyodide-lock.json": json.dumps(lock | {"packages": {}}).encode(),
        "python/stdlib.zip": python.standard_library().read_bytes(),
        **{f"python/{file.name}": file.read_bytes() for file in python.libraries().iterdir()},
        "python/app.zip": python.app_archive(entry),
    }


def _release_module(site: Site, version: str) -> bytes:
    """What the page's scripts need to know about this build."""
    interpreter = [name for name in sorted(site) if name.startswith(("python", "pyodide"))]
    fetched = [*interpreter, "canvaskit/canvaskit.wasm", *(n for n in site if "/fonts/" in n)]
    constants = {
        "VERSION": version,
        "PYTHON_VERSION": digest(*(integrity(site[name]) for name in interpreter)),
        "EXTENSIONS": [Path(name).stem for name in interpreter if name.endswith(".so")],
        "START_BYTES": sum(len(site[name]) for name in fetched if not name.endswith("js")),
    }
    lines = [f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items()]
    return "".join(lines).encode()


def _notices() -> Site:
    """The licences of what the site carries. Phones do not download them."""
    modules = node_modules()
    licences = sorted([*modules.glob("*/LICENSE*"), *modules.glob("@*/*/LICENSE*")])
    texts = [f"{file.parent.name}\n\n".encode() + file.read_bytes() for file in licences]
    return {"NOTICES.txt": b"\n\n".join([*texts, (CLIENT / "assets/NOTICES").read_bytes()])}
