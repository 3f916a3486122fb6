"""Runs with the last release on its path, and works its devices as `released.Process` asks."""

import asyncio
import inspect
import pickle
import sys
import traceback

from tests.fakes import new_core
from tests.ui.hand import Hand


class Remote(Hand):
    def frames(self):
        frames = self.app.top.player.frames
        return [frames.text(index) for index in range(frames.needed)]

    def saved(self):
        return self.files.saved

    def disk(self):
        return self.core.store._disk.files


async def serve():
    hands = {}
    while sys.stdin.buffer.peek():
        seed, method, *arguments = pickle.load(sys.stdin.buffer)
        try:
            if method == "start":
                hands[seed], answer = Remote(new_core(seed)), None
            else:
                answer = getattr(hands[seed], method)(*arguments)
            reply = None, await answer if inspect.isawaitable(answer) else answer
        except Exception:
            reply = traceback.format_exc(), None
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.flush()


asyncio.run(serve())
