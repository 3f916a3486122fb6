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
        # A changed control rebuilds all within it. With its widget kept, Flutter skips each one
        # that has not changed itself. `d` marks those that leave their changes to their parent.
        "return A.cUE(o,new A.bbm(p,this))}}": (
            "if(o.d||!o.kept)o.kept=A.cUE(o,new A.bbm(p,this))\nreturn o.kept}}"
        ),
        # What Semantics calls hidden stays built and laid out, but is not painted, and is out of
        # reach of a finger and a screen reader (Offstage). Where `hidden` is given, true or false,
        # `exclude_semantics` also keeps the keyboard out (ExcludeFocus).
        'k=d5.m(0,"hidden",d4,m)\n': (
            'k=d5.m(0,"hidden",d4,m)\nif(k!=null)'
            'r=new A.QT(k,new A.yY(d5.m(0,"exclude_semantics",!1,m),r,null),null),k=null\n'
        ),
        # A new theme, as for a new font, gives each pane a new scroll position. Until that has been
        # measured, Flutter drops the pane's hasImplicitScrolling, and so replaces its element in
        # the page, which takes the keyboard from a field within. Here the flag is always set.
        "if(s.ay){r=q.ae\na.bl=a.bl.bBi(r)\na.r=!0\n": "a.bl=a.bl.bBi(q.ae)\na.r=!0\nif(s.ay){",
        # Every message is put into words twice, for a log that is switched off.
        '$.Z.$1("Received message: "+A.t([k.c,j]))\n': "",
        '$.Z.$1("Control("+this.a+").applyPatch: "+A.t(a)+", shouldNotify = true")\n': "",
    }
    return patched(CLIENT / "main.dart.js", mends)
