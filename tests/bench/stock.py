"""The baseline: a small Flet app on Flet's own start-up path, with nothing fetched from a CDN."""

import io
import shutil
import tarfile

import flet as ft
import flet_web

from tabard_build import python
from tabard_build.client import CLIENT, flutter_client

ONE_BUTTON = """
import flet as ft
ft.run(lambda page: page.add(ft.Button("Stock button")))
"""

# The same names for the driver to find, and the same relief from the driver's own cost.
_AS_IN_TABARD = """<script>
  dartMainRunner = (main, args) => queueMicrotask(() => main(args));
  flet.flutterAppLoaded.then(() => {
    const button = document.querySelector("flt-semantics-placeholder");
    const { x, y, width, height } = button.getBoundingClientRect();
    const middle = { clientX: x + width / 2, clientY: y + height / 2 }; // as a phone needs
    button.dispatchEvent(new MouseEvent("click", middle));
  });
</script>"""


def build_stock(out, main=ONE_BUTTON):
    shutil.copytree(CLIENT, out)
    flet_web.patch_index_html(
        out / "index.html",
        base_href="/",
        pyodide=True,
        pyodide_script_path="main.py",
        pyodide_version="local",
        web_renderer=ft.WebRenderer.CANVAS_KIT,
        route_url_strategy=ft.RouteUrlStrategy.HASH,
        no_cdn=True,
    )
    flet_web.patch_font_manifest_json(out / "assets/FontManifest.json")
    (out / "main.dart.js").write_bytes(flutter_client())
    index = (out / "index.html").read_text().replace('="pyodide/', '="./pyodide/')
    (out / "index.html").write_text(index.replace("</head>", _AS_IN_TABARD + "</head>"))

    libraries = python.library_files(["flet", "msgpack", "repath", "six"])
    files = {f"__pypackages__/{name}": content for name, content in libraries.items()}
    with tarfile.open(out / "app.tar.gz", "w:gz") as archive:
        for name, content in (files | {"main.py": main.encode()}).items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
