"""How every benchmark prints a figure beside its target."""

import math
import time


def percentile(values, share):
    ordered = sorted(values)
    return ordered[max(math.ceil(share * len(ordered)) - 1, 0)]


def report(name, value, unit="", *, at_most=None, at_least=None):
    verdict = ""
    if at_most is not None:
        verdict = f"target ≤ {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    if at_least is not None:
        verdict = f"target ≥ {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    figure = f"{value:.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    print(f"{name:<64} {figure:>8} {unit:<6} {verdict}".rstrip(), flush=True)


def milliseconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - start)
