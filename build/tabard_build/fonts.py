"""The fonts that the web app draws with, and the catalogue from which it chooses Noto's."""

import json
from dataclasses import dataclass
from pathlib import Path

import msgspec
from fontTools.ttLib import TTFont

from app.device.fonts import Catalogue, Coverage, Font
from tabard_build import artwork, icons, pieces
from tabard_build.client import CLIENT
from tabard_build.tools import cached, digest, node_modules

_ROBOTO = "fonts/roboto.woff2"


@dataclass(frozen=True)
class Noto:
    file: str  # in an npm package
    languages: str = ""  # a device set to one of these fetches it unasked


def _fontsource(family: str, languages: str = "", subset: str = "", style: str = "sans") -> Noto:
    package = f"noto-{style}-{family}"
    file = f"{package}-{subset or family}-400-normal.woff2"
    return Noto(f"@fontsource/{package}/files/{file}", languages)


# For another script, add its package to node/package.json and a line here.
NOTO = {
    "letters": Noto("@expo-google-fonts/noto-sans/400Regular/NotoSans_400Regular.ttf", "ha ig yo"),
    "emoji": Noto("@fontsource/noto-emoji/files/noto-emoji-emoji-400-normal.woff2"),
    "symbols": _fontsource("symbols"),
    "shapes": _fontsource("symbols-2", subset="symbols"),
    "math": _fontsource("math", subset="latin"),
    "arabic": _fontsource("arabic", "ar ckb fa ps sd ug ur"),
    "armenian": _fontsource("armenian", "hy"),
    "bengali": _fontsource("bengali", "as bn"),
    "devanagari": _fontsource("devanagari", "hi kok mai mr ne sa"),
    "ethiopic": _fontsource("ethiopic", "am ti"),
    "georgian": _fontsource("georgian", "ka"),
    "gujarati": _fontsource("gujarati", "gu"),
    "gurmukhi": _fontsource("gurmukhi", "pa"),
    "hebrew": _fontsource("hebrew", "he iw yi"),
    "kannada": _fontsource("kannada", "kn"),
    "khmer": _fontsource("khmer", "km"),
    "lao": _fontsource("lao", "lo"),
    "malayalam": _fontsource("malayalam", "ml"),
    "myanmar": _fontsource("myanmar", "my"),
    "odia": _fontsource("oriya", "or"),
    "runic": _fontsource("runic"),
    "sinhala": _fontsource("sinhala", "si"),
    "tamil": _fontsource("tamil", "ta"),
    "telugu": _fontsource("telugu", "te"),
    "thai": _fontsource("thai", "th"),
    "tibetan": _fontsource("tibetan", "bo dz", style="serif"),
    "korean": _fontsource("kr", "ko", "korean"),
    "japanese": _fontsource("jp", "ja", "japanese"),
    "simplified-chinese": _fontsource("sc", "zh zh-hans", "chinese-simplified"),
    "traditional-chinese": _fontsource(
        "tc", "yue zh-hant zh-hk zh-mo zh-tw", "chinese-traditional"
    ),
    "rare-chinese": Noto("@expo-google-fonts/noto-sans-sc/400Regular/NotoSansSC_400Regular.ttf"),
}
_IN_FIRST_VISIT = ("symbols",)  # the app's own words need it


def bundled(icon_names: set[str]) -> dict[str, bytes]:
    """What every phone gets. Flutter loads those under assets/ as it starts."""
    families = {
        "MaterialIcons": {icons.FONT: icons.font(icon_names)},
        "Roboto": {_ROBOTO: (CLIENT / "assets" / _ROBOTO).read_bytes()},
    }
    for family, weights in artwork.FAMILIES.items():
        files = [node_modules() / file for file in weights.values()]
        families[family] = {f"fonts/{file.name}": file.read_bytes() for file in files}
    manifest = [
        {"family": family, "fonts": [{"asset": asset} for asset in assets]}
        for family, assets in families.items()
    ]
    return {
        **{f"assets/{name}": font for assets in families.values() for name, font in assets.items()},
        **{f"fonts/{name}": _file(name).read_bytes() for name in _IN_FIRST_VISIT},
        "assets/FontManifest.json": json.dumps(manifest).encode(),
        "fonts/catalogue.json": catalogue(),
    }


def on_demand() -> dict[str, bytes]:
    names = [name for name in NOTO if name not in _IN_FIRST_VISIT]
    return {f"fonts/{name}": _file(name).read_bytes() for name in names}


def catalogue() -> bytes:
    def make(folder: Path) -> None:
        body = node_modules() / artwork.FAMILIES["Body"][400]
        fonts = [
            Font(
                name,
                len(pieces.compressed(_file(name).read_bytes())),
                tuple(noto.languages.split()),
                _coverage(_file(name)),
                included=name in _IN_FIRST_VISIT,
            )
            for name, noto in NOTO.items()
        ]
        made = Catalogue(_coverage(body, CLIENT / "assets" / _ROBOTO), tuple(fonts))
        (folder / "catalogue.json").write_bytes(msgspec.json.encode(made))

    shape = str([kind.__struct_fields__ for kind in (Catalogue, Font, Coverage)])
    key = digest(Path(__file__).read_bytes(), shape, node_modules().parent.name)
    return (
        cached("fonts", key, "Listing what each font draws", make) / "catalogue.json"
    ).read_bytes()


def _file(name: str) -> Path:
    return node_modules() / NOTO[name].file


def _coverage(*files: Path) -> Coverage:
    return Coverage.of({point for file in files for point in TTFont(file).getBestCmap()})
