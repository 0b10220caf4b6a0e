"""Whether the API is where the description says, and takes the login."""

from swarm.modes.openapi.caller import Caller
from swarm.modes.openapi.operations import Operation
from swarm.records.actions import Action
from swarm.records.base import CouldNotAudit
from swarm.records.calls import Answer, Call, Whose
from swarm.records.events import Noted, Outbox
from swarm.records.urls import origin_of

_TRIES = 4


async def check_entry(caller: Caller, emit: Outbox) -> None:
    """Raises CouldNotAudit: an API that refuses everything must not pass for a sound one."""
    run, operations = caller.run, caller.api.catalogue.operations.values()
    lists = [
        operation
        for operation in operations
        if operation.method == "GET" and "{" not in operation.path
        if not any(parameter.required for parameter in operation.parameters)
        if not caller.why_not(operation, origin_of(run.url) + operation.path, ours=False)
    ]
    has_login = bool(caller.api.identities["own"].keys)
    lists.sort(key=lambda operation: (operation.needs_login != has_login, not operation.surely_needs_login))
    answers: list[Answer] = []
    for operation in lists[:_TRIES]:
        answers.append(await _ask(caller, operation))
        # A wrong password is tried once, so that no account gets locked.
        if answers[-1].status in (0, 401):
            break
    if answers and answers[-1].status == 401 and has_login:
        raise CouldNotAudit(
            f"{answers[-1].call.operation} answers 401, so the login was not accepted. "
            "Check `login` in swarm.yaml; a token may have expired."
        )
    if not has_login and (any(o.needs_login for o in operations) or 401 in (answer.status for answer in answers)):
        text = "The API asks for a login and none is set, so only its public operations were audited."
        emit(Noted(kind="login_wall", text=text))
    if "other" in caller.api.identities and lists and (await _ask(caller, lists[0], "other")).status == 401:
        raise CouldNotAudit(f"{lists[0].label} answers 401 to the second account. Check `login` in swarm.yaml.")
    if "other" not in caller.api.identities and has_login:
        text = "With one account, the API was not checked for access to another account's records."
        emit(Noted(kind="not_checked", text=text))
    if not answers:
        response = await caller.client.send("GET", run.url, {})
        if not response.status:
            raise CouldNotAudit(f"Cannot reach {run.url}: {response.failure}. Check that the app is running.")
    elif not answers[-1].status:
        raise CouldNotAudit(f"Cannot reach {answers[-1].url}: {answers[-1].failure}. Check that the app is running.")
    elif all(map(_is_elsewhere, answers)):
        raise CouldNotAudit(
            f"{answers[0].url} answers {answers[0].status}{' with a web page' * answers[0].is_html}, so the API is not "
            "where its description says. Give the API's base URL as the target, and check `login`."
        )
    elif all(answer.status > 500 for answer in answers) or (len(answers) > 1 and all(a.status >= 500 for a in answers)):
        raise CouldNotAudit(f"{answers[0].url} answers {answers[0].status}, as all else does. Check the app's log.")


async def _ask(caller: Caller, operation: Operation, session: Whose = "own") -> Answer:
    call = Call(method="GET", path=operation.path, session=session)
    return await caller.send(Action(kind="call", value=origin_of(caller.run.url) + operation.path, call=call))


def _is_elsewhere(answer: Answer) -> bool:
    return answer.status in (404, 405) or (answer.status < 400 and not answer.ok)
