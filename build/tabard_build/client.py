"""Flet's Flutter client, and the passages of it that the build mends."""

from pathlib import Path

import flet_web

from tabard_build.tools import patched

CLIENT = Path(flet_web.get_package_web_dir())


def flutter_client() -> bytes:
    mends = {
        # Never ask a CDN for the Rive animation runtime.
        "k.src=A.dvv()+a\n": "",
        # Decode images with Skia. In WebKitGTK, those that the browser decodes are drawn blank.
        "s=$.d_n()?3:5\n": "s=7\n",
        # Python chooses the fonts. Flutter's own search asks a CDN, again and again if it fails.
        "if(m.a.aNK(n,b).length!==0)m.by_(n)}": "}",
        # On losing its WebGL context, Flutter reads a field that only its tests set, and throws
        # before it makes a new one. A resize has it draw a frame on that.
        "s.gbfk().fn(0)\n": 'setTimeout(()=>visualViewport.dispatchEvent(new Event("resize")))\n',
    }
    return patched(CLIENT / "main.dart.js", mends)
