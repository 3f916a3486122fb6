"""The app's own typefaces, and its icon."""

from importlib import resources
from pathlib import Path

from tabard_build.tools import NODE, cached, digest, node_modules, run

ICON = Path(str(resources.files("data") / "icons" / "tabard.svg"))
ICON_SIZES = (192, 512, 1024)

_ATKINSON = "@expo-google-fonts/atkinson-hyperlegible-next"

# Family, then weight, then the file in an npm package.
FAMILIES = {
    "Body": {
        400: f"{_ATKINSON}/400Regular/AtkinsonHyperlegibleNext_400Regular.ttf",
        700: f"{_ATKINSON}/700Bold/AtkinsonHyperlegibleNext_700Bold.ttf",
    },
    "Display": {700: "@expo-google-fonts/alegreya/700Bold/Alegreya_700Bold.ttf"},
}


def icon(size: int) -> Path:
    def draw(folder: Path) -> None:
        run("node", NODE / "draw.js", node_modules(), ICON, folder, *map(str, ICON_SIZES))

    key = digest(ICON.read_bytes(), str(ICON_SIZES))
    return cached("icons", key, "Drawing the icons", draw) / f"{size}.png"
