"""The entry point, in a browser and in a native package."""

import sys

from app.ui.start import start

if __name__ == "__main__":
    if sys.platform == "emscripten":
        from app.device.browser.launch import launch
    else:
        from app.device.native.launch import launch

    launch(start)
