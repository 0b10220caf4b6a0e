"""Audits the two apps with planted defects, and scores a run against their lists."""

import contextlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import yaml

from swarm.demo import stock
from swarm.demo.server import serve_shop
from tests.apps.planner import server as planner
from tests.support.command import swarm
from tests.support.folders import RunFolder
from tests.support.members import TWO_ACCOUNTS

SECONDS = 240
CAP = 100


@dataclass
class App:
    name: str
    serve: Callable[..., contextlib.AbstractContextManager]
    accounts: dict
    defects_file: Path
    settings: dict

    @property
    def environ(self):
        return {f"{name.upper()}_PASSWORD": password for name, password in self.accounts.items()}

    @property
    def defects(self):
        return yaml.safe_load(self.defects_file.read_text())

    def audit(self, out, seed, clean=False, seconds=SECONDS):
        out.parent.mkdir(parents=True, exist_ok=True)
        (config := out.parent / f"{self.name}.yaml").write_text(json.dumps({"login": TWO_ACCOUNTS} | self.settings))
        with self.serve(clean=clean) as url:
            limits = ["--no-store", "--max-seconds", seconds, "--rps-cap", CAP, "--seed", seed]
            result = swarm("run", url, "--config", config, "--out", out, *limits, env=self.environ)
        assert result.returncode == 0, result.stderr
        return RunFolder(out)

    def found(self, reports):
        """The ids of the defects that these (invariant, text) pairs speak of."""
        return {defect["id"] for defect in self.defects for report in reports if _matches(defect, *report)}

    def unplanted(self, findings):
        return [f for f in findings if not any(_matches(defect, *as_report(f)) for defect in self.defects)]


def as_report(finding):
    evidence = finding["evidence"]
    parts = [*finding["locations"], finding["summary"], evidence["observed"], *evidence["repro_steps"]]
    return finding["invariant_violated"], "\n".join(parts)


def _matches(defect, invariant, text):
    return defect["invariant"] == invariant and re.search(defect["match"], text, re.IGNORECASE)


SHOP = App(
    "shop", serve_shop, stock.ACCOUNTS, Path(__file__).with_name("shop-defects.yaml"), {"allow_actions": ["Remove"]}
)
PLANNER = App("planner", planner.serve_planner, planner.ACCOUNTS, Path(planner.__file__).with_name("defects.yaml"), {})
