"""The taps of bench_tap.py in phone mode: with WebGL, Android's user agent and touch."""

from tests.bench import bench_tap


def measure():
    return bench_tap.measure(mobile=True)
