"""What a tap runs: a function or a coroutine that takes no arguments."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any

Handler = Callable[[], Awaitable[object] | object]


async def done(result: object) -> Any:
    """What a handler gave, waited for if the handler was a coroutine."""
    return await result if inspect.isawaitable(result) else result
