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
        # A pressed Container is tinted for a moment, with no ripple and no fading. Each step of
        # those draws the whole screen, and Python's answer waits behind them. Its InkWell gets 0
        # for a splash factory, which the next three look for.
        "A.S(b2,s,b6),b6,b6),B.k,B.m,0,": "A.S(b2,s,b6),0,b6),B.k,B.m,0,",
        "p=o.b3V(q)\n": "if(o.a.id===0)return o.xh(B.lO,!0)\np=o.b3V(q)\n",
        "aNl(a){switch": "aNl(a){if(this.a.id===0)return B.Q\nswitch",
        "s.xh(B.lO,!1)\nr=s.a\nif(r.d!=null){": (
            "if(s.a.id===0){s.z?.an(0);s.z=A.cZ(B.B,new A.c58(s))}else s.xh(B.lO,!1)\n"
            "r=s.a\nif(r.d!=null){"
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
