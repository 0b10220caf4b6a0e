"""Runs a demo run's exported tests on a fresh faulty shop and on its clean twin."""

import statistics

from swarm.demo.server import serve_shop
from swarm.demo.stock import ACCOUNTS
from tests.support.exported import outcomes
from tests.support.folders import RunFolder


def check_exported_tests(out):
    findings = RunFolder(out).verified()
    counts = []
    for clean, wanted in ((False, "FAILED"), (True, "PASSED")):
        with serve_shop(clean=clean) as url:
            results = outcomes(out / "repro", url, {"SHOP_PASSWORD": ACCOUNTS["ann"]})
        counts.append(sum(result == wanted for result in results.values()))
    steps = statistics.median(len(finding["evidence"]["repro_steps"]) for finding in findings)
    print(f"\nOf the shop's {len(findings)} exported tests, {counts[0]} fail on a fresh shop", end=" ")
    print(f"and {counts[1]} pass on its twin. Median steps after the login: {steps:g}.")
