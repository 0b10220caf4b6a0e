"""The order in which findings are shown."""

from swarm.records.findings import Finding

OF_LOOKS = (
    "accessible_content", "keyboard_complete", "no_horizontal_overflow", "no_occluded_controls", "touch_target_min",
)  # fmt: skip


def precedence(finding: Finding) -> tuple[int, int]:
    """Worst first. Among equals: lost data, then behaviour, then looks."""
    invariant = finding.invariant_violated
    return finding.severity.rank, 0 if invariant == "state_persists" else 2 if invariant in OF_LOOKS else 1
