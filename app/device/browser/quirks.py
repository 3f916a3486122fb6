"""Where Apple's browsers differ, as far as their own account of themselves tells."""

import re
from dataclasses import dataclass

_IOS_VERSION = re.compile(r"(?:iPhone OS |CPU OS |Version/)(\d+)[._](\d+)")
_WAKE_LOCK_MENDED = (18, 4)  # WebKit bug 254545


@dataclass(frozen=True)
class Browser:
    user_agent: str = ""
    touch_points: int = 0
    standalone: bool | None = None  # whether it runs installed; only Safari says
    has_wake_lock: bool = True

    @property
    def _is_mac(self) -> bool:
        """An iPad also calls itself a Macintosh."""
        return "Macintosh" in self.user_agent and self.touch_points <= 1

    @property
    def install_first(self) -> bool:
        return self.standalone is False and not self._is_mac

    @property
    def apart_from_safari(self) -> bool:
        return self.standalone is True and not self._is_mac

    @property
    def may_dim(self) -> bool:
        if self.apart_from_safari:
            version = _IOS_VERSION.search(self.user_agent)
            return not version or (int(version[1]), int(version[2])) < _WAKE_LOCK_MENDED
        return not self.has_wake_lock
