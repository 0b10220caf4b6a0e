"""Where to begin mending what a check found."""

from swarm.records.findings import Violation

_ADVICE = {
    "no_5xx": "Find this request in the server's log and handle the exception. Answer bad input with a 4xx.",
    "no_console_errors": "Repeat the step with the console open, and follow the error's stack to the script.",
    "no_unbounded_loading": "Give the request a timeout, and end the loading state on every outcome, errors too.",
    "idempotent_submit": "Disable the button while it sends, and have the server ignore a token that it has seen.",
    "idempotent_get": "Move the change to a POST, and leave the GET to read.",
    "auth_isolation": "Check on the server, at each request, that this session may have this record.",
    "keyboard_complete": "Use a native button, link or dialog, or give this one a tabindex, keys and a focus style.",
    "touch_target_min": "Add padding until it measures 44×44 px, or move its neighbours away.",
    "undo_redo_identity": "Keep this state in the URL or the history entry, and draw the page from that.",
    "no_broken_links": "Restore what the address named, or correct or remove the link.",
    "no_dead_controls": "Check that its handler is attached, or disable it while it can do nothing.",
    "input_stays_text": "Escape the value where it is written into the page, or set it with textContent.",
    "no_horizontal_overflow": "Give it max-width: 100%, let it wrap, or put it in a box with overflow-x: auto.",
    "no_occluded_controls": "Leave room for what covers it, or let that scroll away or be closed.",
    "no_leaked_internals": "Handle the missing value or the error before the page is drawn, and turn debug pages off.",
    "state_persists": "Compare what the form sends with what is stored, and with what is read back.",
    "semantic": "Compute the figure or the list from the same data and bounds that the page shows.",
}


def advice_for(invariant: str, violation: Violation) -> str:
    if invariant == "accessible_content":
        return (
            f"{violation.summary.rpartition(': ')[0]}. axe-core's page on the rule {violation.cause[0]} has examples."
        )
    return _ADVICE.get(invariant, violation.expected)
