"""How every benchmark prints a figure beside its target."""

import math
import os
import statistics
import time

TINY = bool(os.environ.get("SWEEPER_TINY_BENCHMARKS"))
"""The tests run each benchmark at a tiny size, to show that it works. Its figures mean nothing."""


def amount(full, tiny):
    return tiny if TINY else full


def percentile(values, share):
    ordered = sorted(values)
    return ordered[max(math.ceil(share * len(ordered)) - 1, 0)]


def report(name, value, unit="", *, at_most=None, at_least=None):
    verdict = ""
    if at_most is not None:
        verdict = f"target ≤ {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    if at_least is not None:
        verdict = f"target ≥ {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    if TINY:
        print(name, flush=True)
        return
    figure = f"{value:.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    print(f"{name:<64} {figure:>8} {unit:<6} {verdict}".rstrip(), flush=True)


def milliseconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - start)


def clock_and_cpu(action, *arguments):
    """Milliseconds by the clock, and of this process's CPU, which a busy machine distorts less."""
    cpu = time.process_time()
    return milliseconds(action, *arguments), 1000 * (time.process_time() - cpu)


def report_medians(name, times, **target):
    """`times` are answers of `clock_and_cpu`."""
    clock, cpu = map(statistics.median, zip(*times, strict=True))
    report(name, clock, "ms", **target)
    report("  of which CPU", cpu, "ms")
