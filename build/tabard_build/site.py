"""The static web app: a folder for any HTTPS host."""

import base64
import hashlib
import json
import re
from pathlib import Path

from tabard_build import artwork, python
from tabard_build.client import CLIENT, flutter_client
from tabard_build.folder import check_is_ours, write
from tabard_build.tools import BuildError, digest, node_modules, patched, say

WEB = Path(__file__).with_name("web")

_CLIENT_FILES = (
    "flutter.js",
    "canvaskit/canvaskit.js",
    "canvaskit/canvaskit.wasm",
    "assets/AssetManifest.bin.json",
    "assets/fonts/MaterialIcons-Regular.otf",
    "assets/fonts/roboto.woff2",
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
    site = _shell() | _client() | _fonts() | _vendor() | _python(entry)
    site["index.html"] = patched(WEB / "index.html", {'base href="./"': f'base href="{base}"'})
    site["release.js"] = _release_module(site)
    site["sw.js"] = _service_worker(site)
    write(out, site | _notices())
    say(f"Built {out}: {sum(map(len, site.values())) / 1e6:.0f} MB before compression")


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


def _fonts() -> Site:
    modules = node_modules()
    site = {f"assets/fallback/{name}": modules / file for name, file in artwork.FALLBACKS.items()}
    manifest = {
        "MaterialIcons": [{"asset": "fonts/MaterialIcons-Regular.otf"}],
        "Roboto": [{"asset": "fonts/roboto.woff2"}],  # Flutter's first fallback
    }
    for family, weights in artwork.FAMILIES.items():
        files = {f"fonts/{Path(file).name}": modules / file for file in weights.values()}
        manifest[family] = [{"asset": asset} for asset in files]
        site |= {f"assets/{asset}": file for asset, file in files.items()}
    families = [{"family": family, "fonts": fonts} for family, fonts in manifest.items()]
    return {name: file.read_bytes() for name, file in site.items()} | {
        "assets/FontManifest.json": json.dumps(families).encode()
    }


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


def _release_module(site: Site) -> bytes:
    """What the page's scripts need to know about this build."""
    interpreter = [name for name in sorted(site) if name.startswith(("python", "pyodide"))]
    fetched = [*interpreter, "canvaskit/canvaskit.wasm", *(n for n in site if "/fonts/" in n)]
    constants = {
        "PYTHON_VERSION": digest(*(_integrity(site[name]) for name in interpreter)),
        "EXTENSIONS": [Path(name).stem for name in interpreter if name.endswith(".so")],
        "START_BYTES": sum(len(site[name]) for name in fetched if not name.endswith("js")),
    }
    lines = [f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items()]
    return "".join(lines).encode()


def _service_worker(site: Site) -> bytes:
    hashes = {name: _integrity(site[name]) for name in sorted(site) if name != "sw.js"}
    release = {"version": digest(str(hashes), site["sw.js"]), "files": hashes}
    return f"const RELEASE = {json.dumps(release, indent=1)};\n".encode() + site["sw.js"]


def _notices() -> Site:
    """The licences of what the site carries. Phones do not download them."""
    modules = node_modules()
    licences = sorted([*modules.glob("*/LICENSE*"), *modules.glob("@*/*/LICENSE*")])
    texts = [f"{file.parent.name}\n\n".encode() + file.read_bytes() for file in licences]
    return {"NOTICES.txt": b"\n\n".join([*texts, (CLIENT / "assets/NOTICES").read_bytes()])}


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
