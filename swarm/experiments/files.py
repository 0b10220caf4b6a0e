"""A file comes back with the bytes that were sent."""

from swarm.appmodel import relations
from swarm.experiments.experiment import creatable, experiment
from swarm.lab.app import App
from swarm.lab.stepper import NotChecked, css
from swarm.records.actions import sample_file
from swarm.records.appmodel import Collection
from swarm.records.claims import Reading


def takes_a_file(things: Collection) -> bool:
    is_first = creatable(things) and not things.is_second_form
    return is_first and things.create is not None and any(f.widget == "file" for f in things.create.fields)


@experiment("Round trip", needs=takes_a_file, cost=0.97)
async def a_file_keeps_its_bytes(app: App) -> None:
    ours, answer = await app.create()
    # A picture may rightly be encoded anew.
    for field in (each for each in answer.held.values() if each.widget == "file" and each.text.endswith(".txt")):
        stem = field.text.removesuffix(".txt")
        link = css(f'a[href*="{field.text}"]:not([href*="?"]), a[href]:has-text("{stem}")')
        if not (await app.reach.page(ours) or (app.things.edit and await app.reach.form(ours))):
            break
        got = await app.notebook.read(Reading(what="bytes", target=link))
        if not got.texts:
            raise NotChecked("no link to the uploaded file was found")
        await app.expect(
            "Round trip",
            relations.same_rows,
            got,
            [sample_file(field.text)["buffer"].hex()],
            about=f"file {field.key}",
            subject=field.name,
            focus=field.key,
            otherwise=f"the file comes back with other bytes ({len(got.texts[0]) // 2} of them)",
            expected="A file comes back with the bytes that were sent.",
        )
