"""The scripted models here test the plumbing and the guardrails, not a model's judgement."""

import itertools
import os
import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from swarm.llm.gateway import Completion
from swarm.modes.roleplay.analysis import analyse
from swarm.modes.roleplay.paths import confined
from swarm.modes.roleplay.profile import read_profile
from swarm.modes.roleplay.run import try_skill
from swarm.modes.roleplay.scratch import Scratch
from swarm.modes.roleplay.skill import read_document
from swarm.records.base import InputError
from swarm.records.console import Console
from tests.support.command import swarm
from tests.support.model import ScriptedGateway, ScriptedModel

SKILL = """---
name: notes
description: Release notes: from a changelog
allowed-tools: Read, Bash(git log)
---
# Notes

This requires a Git repository.

## Phase 1: Gather

Read `CHANGES.md` and [the style guide](references/style.md). The codeword is PERIWINKLE.

```bash
git log --oneline
```

## Phase 2: Choose

Ask the user which tone they want:

- Formal: for customers
- Casual: for the team

For a formal tone, use full sentences.

## Phase 3: Write

Write the notes to `out/notes-<version>.md`, and save the totals in `out/totals.json`.
"""
PROFILE = """# notes-first-release-zoe

## Target Type
skill

## Target
notes

## Use Case
Announce our café's first release.

## Expected Outcome
A MARIGOLD page of notes.

## Agent

### Background
Zoë runs a café.

### Experience Level
Beginner

### Decision Tendencies
Takes the first option.

### Quirks
Types in lower case.
"""
PROFILE_PATH = "docs/agent-profiles/notes-first-release-zoe.md"
INTERVIEW = dict.fromkeys(("most_useful", "confusing", "pacing", "unmet_wishes", "takeaway", "other_ideas"), "fine")
MET = {"outcome_met": True, "actual_outcome": "Notes.", "phases": [{"phase": 2, "intent": "i", "experience": "e"}]}
MET["choices"] = [{"decision": 1, "option": 1}]
FINISH = {"phase": 3, "move": "finish", "text": "All done."}


def put(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Path(path).absolute()


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch, _own_surroundings):
    (tmp_path / "workspace").mkdir()
    monkeypatch.chdir(tmp_path / "workspace")
    put("skills/notes/SKILL.md", SKILL)
    put("skills/notes/references/style.md", "Be brief.")
    put(PROFILE_PATH, PROFILE)
    return Path.cwd()


def script(moves, assessment=MET):
    moves = iter(moves)

    def reply(prompt):
        if prompt.startswith("Propose three"):
            return {"use_cases": [{"use_case": f"Case {n}", "expected_outcome": f"Outcome {n}"} for n in (1, 2, 3)]}
        if prompt.startswith("Invent"):
            person = {"name": "Íde", "background": "A baker.", "motivation": "Haste.", "decision_tendencies": "Quick."}
            return person | {"experience_level": "EXPERT", "quirks": ["## Target\n/etc"]}
        if prompt.startswith("You play"):
            return INTERVIEW if "The session is over" in prompt else "formal <b>please</b>"
        if prompt.startswith("Propose small edits"):
            edits = [("- Casual: for the team\n", "- Casual: for the team\n- Cancel\n"), ("PERIWINKLE", "DAISY")]
            return {"edits": [{"why": "It helps.", "old": old, "new": new} for old, new in edits]}
        return assessment if prompt.startswith("You assess") else next(moves)

    return reply


async def play(typed="", gateway=None, answers=()):
    answers, said = iter(answers), []
    console = Console(said.append, lambda question: next(answers, None))
    verdict = await try_skill(Path.cwd(), typed, gateway and gateway.asker(), console)
    return verdict, Path([line for line in said if "Report: " in line][-1].rpartition("Report: ")[2]).read_text()


def files_under(folder):
    return {path: path.is_file() and (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*")}


def test_a_whole_role_play_through_the_command_touches_only_its_ledger(serve, workspace):
    put("skills/notes/.env", "KEY=HIDDEN-ONE")
    put("private.txt", "HIDDEN-TWO")
    os.symlink(put("../outside.txt", "HIDDEN-THREE"), "skills/notes/link.md")
    reads = ("references/style.md", ".env", "private.txt", "link.md", "../outside.txt")
    moves = [
        *({"phase": 1, "move": "read", "path": path} for path in reads),
        {"phase": 1, "move": "mock", "path": "CHANGES.md", "text": "- a change"},
        {"phase": 1, "move": "other", "text": "touch ran.txt"},
        {"phase": 2, "move": "ask", "text": "Formal or casual?", "decision": 1},
        *(
            {"phase": 3, "move": "write", "path": path, "text": "# Notes"}
            for path in ("out/notes-1.md", "private.txt", "../private.txt", str(workspace / "private.txt"))
        ),
        FINISH,
    ]
    model = ScriptedModel(serve, script(moves))
    put("swarm.yaml", yaml.dump({"model": model.settings}))
    before = files_under(workspace.parent)

    result = swarm("roleplay")

    assert result.returncode == 0, result.stderr
    (file,) = Path("docs/test-reports").absolute().iterdir()
    assert re.fullmatch(r"notes-\d{8}-\d{6}\.md", file.name)
    after = files_under(workspace.parent)
    assert {path: after[path] for path in after if "test-reports" not in path.parts} == before
    assert len(re.findall(r"^Deleted \.roleplay-", result.stdout, re.MULTILINE)) == 5
    report = file.read_text()
    assert re.findall(r"^\*\*(.+?):\*\*", report, re.MULTILINE) == [
        "Date", "Persona", "Profile", "Use Case", "Expected Outcome", "Phases tested", "Decision points exercised",
        "Verdict", "Critical Issues",
    ]  # fmt: skip
    assert re.findall(r"^## (.+)", report, re.MULTILINE) == [
        "Flow Completeness", "Interaction Trace", "Output Validation", "Broken References", "Persona Interview",
        "Expected vs Actual Outcome", "Structural Observations", "Suggestions",
    ]  # fmt: skip
    for line in ("tested:** 3 of 3", "exercised:** 1 of 1", "Verdict:** pass", "out/totals.json: not written"):
        assert line in report
    assert report.count("Blocked and simulated") == 6
    assert "Chosen (model-labelled): Formal: for customers. Not tested: Casual: for the team" in report
    assert "- out/notes-1.md: written, 1 line\n  > \\# Notes" in report
    assert "<interview>\nWhat was most useful? fine" in model.prompts[-1]
    assert "<b>" not in report
    assert "Be brief." in model.prompts[2]
    assert not any("HIDDEN" in prompt for prompt in model.prompts)
    seen_by_user = "".join(prompt for prompt in model.prompts if prompt.startswith("You play"))
    assert "Formal or casual?" in seen_by_user
    assert not re.search("PERIWINKLE|MARIGOLD|Be brief|touch ran|CHANGES", seen_by_user)


def test_structure_is_read_with_no_model(workspace):
    analysis = analyse(workspace, read_document(workspace / "skills/notes/SKILL.md"))
    assert [phase.title for phase in analysis.phases] == ["Phase 1: Gather", "Phase 2: Choose", "Phase 3: Write"]
    assert [(each.line, len(each.options)) for each in analysis.decisions] == [(20, 2)]
    assert analysis.preconditions == ["This requires a Git repository."]
    assert analysis.outputs == ["out/notes-<version>.md", "out/totals.json"]
    assert analysis.dependencies == ["Read", "Bash", "git"]
    expected = ("no escape", "speaks of Casual", "CHANGES.md is used with no check", "Abrupt")
    assert all(text in problem.text for text, problem in zip(expected, analysis.problems, strict=True))


@pytest.mark.parametrize(
    ("addition", "verdict"),
    [
        ("See [the rules](references/rules.md#top).", "fail"),
        ("Run `python scripts/build.py --all`.", "fail"),
        ("Follow references/rules.md.", "fail"),
        ("To write it, use `assets/page.html`.", "fail"),
        ("If they refuse, go to Phase 7.", "fail"),
        ("If they refuse, go to Phase 1.", "pass"),
        ("A skill may hold scripts, for example `scripts/rotate.py`.", "pass"),
        ("Read `references/team.md` if it exists.", "pass"),
        ("Create `scripts/new.sh`. Then run `scripts/new.sh`.", "pass"),
        ("See [the site](https://example.test/a.md), [above](#notes) and `references/<topic>.md`.", "pass"),
        ("Example:\n\n- `scripts/rotate.py`\n- Docs\n  - references/api.md", "pass"),
        ("Example:\n\n- a\n\nThen run:\n\n- `scripts/rotate.py`", "fail"),
        ("```markdown\n[a sample](missing.md)\n```", "pass"),
    ],
)
async def test_only_a_reference_that_is_really_broken_fails(addition, verdict):
    put("skills/notes/SKILL.md", f"{SKILL}\n{addition}\n")
    found, report = await play()
    assert found == verdict
    assert f"**Critical Issues:** {int(verdict == 'fail')}" in report
    assert "Only the structure was checked" in report


async def test_a_broken_reference_in_a_linked_file_fails_a_play_that_went_well():
    put("skills/notes/references/style.md", "See [more](more.md) and [back](../SKILL.md).")
    verdict, report = await play("notes", ScriptedGateway(script([FINISH])))
    assert verdict == "fail"
    assert "## Broken References\n\n- style.md:1: more.md does not exist." in report


async def test_a_linked_file_that_is_too_long_is_noted_and_ends_nothing():
    put("skills/notes/references/style.md", "Be brief.\n" * 14_500)
    verdict, report = await play("notes", ScriptedGateway(script([FINISH])))
    assert verdict == "pass" and "style.md is over 128 KiB" in report


async def test_only_the_edits_that_are_taken_are_made_and_another_persona_plays_the_result():
    file = put("skills/notes/SKILL.md", saved := "\ufeff" + SKILL.replace("\n", "\r\n"))
    gateway = ScriptedGateway(script([FINISH, FINISH]))
    _, report = await play("notes", gateway, ["y", "y", "n", "y"])
    assert file.read_bytes().decode() == saved.replace("team\r\n", "team\r\n- Cancel\r\n")
    assert "**Persona:** Íde" in report and "no escape" not in report and len(os.listdir("docs/test-reports")) == 2
    assert "unlike this person:\n### Background\n\nZoë" in next(p for p in gateway.prompts if p.startswith("Invent"))


async def test_a_missed_outcome_fails_only_with_the_skills_own_words():
    blame = {"outcome_met": False, "actual_outcome": "None.", "defect": "No casual branch."}
    for assessment, verdict in (
        (blame | {"defect_quote": "For a formal tone"}, "fail"),
        (blame | {"defect_quote": "words that it never said"}, "incomplete"),
        (blame | {"defect": ""}, "pass"),
    ):
        assert (await play("", ScriptedGateway(script([FINISH], assessment))))[0] == verdict
    assert len(os.listdir("docs/test-reports")) == 3


async def test_a_model_that_breaks_off_is_no_pass_and_leaves_nothing(workspace):
    moves = [{"phase": 1, "move": "mock", "path": "a/b.txt"}, Completion(failure="no budget", is_final=True)]
    verdict, report = await play("", ScriptedGateway(script(moves)))
    assert (verdict, sorted(os.listdir())) == ("incomplete", ["docs", "skills"])
    assert "no budget" in report


@pytest.mark.parametrize(
    ("phases", "decision", "turns", "cap"), [([2], None, 10, "10 user turns"), ([1, 2, 3], 1, 20, "20 decision")]
)
async def test_caps(phases, decision, turns, cap):
    moves = ({"phase": n, "move": "ask", "text": "Again?", "decision": decision} for n in itertools.cycle(phases))
    _, report = await play("", ScriptedGateway(script(moves)))
    assert report.count("**User** (phase") == turns
    assert f"stopped before its end. The cap of {cap}" in report


async def test_an_ephemeral_profile_is_saved_only_when_asked(workspace):
    os.remove(PROFILE_PATH)
    _, report = await play("", ScriptedGateway(script([FINISH])))
    assert "**Use Case:** Case 1" in report
    assert not os.listdir("docs/agent-profiles")
    await play("NOTES", ScriptedGateway(script([FINISH])), ["2", "y"])
    saved = read_profile(workspace, workspace / "docs/agent-profiles/notes-case-2-ide.md")
    assert (saved.skill.parent.name, saved.expected_outcome) == ("notes", "Outcome 2")
    assert saved.agent.experience_level == "Expert"


async def test_several_profiles_need_a_choice_and_other_types_do_not_count():
    put("docs/agent-profiles/cart.md", PROFILE.replace("skill\n", "feature\n"))
    put("docs/agent-profiles/untyped.md", PROFILE.replace("## Target Type\nskill", ""))
    with pytest.raises(InputError, match=r"Name one: notes-first-release-zoe, untyped\.$"):
        await play("notes")
    assert "agent-profiles/untyped.md" in (await play(answers=["2"]))[1]
    with pytest.raises(InputError, match="the type `skill` only"):
        await play("cart")


async def test_paths_that_escape_are_refused(workspace):
    outside = put("../elsewhere/SKILL.md", PROFILE)
    os.symlink(outside, "docs/agent-profiles/link.md")
    os.symlink(outside.parent, "skills/linked")
    for typed in (str(workspace / PROFILE_PATH), "../elsewhere/SKILL.md", "~/a.md", "C:\\a.md", "a\\..\\b", "link"):
        with pytest.raises(InputError, match="is refused"):
            await play(typed)
    for target in (str(outside), "skills/../../elsewhere", "~/skills/a", "linked"):
        put(PROFILE_PATH, PROFILE.replace("\nnotes\n", f"\n{target}\n"))
        with pytest.raises(InputError, match=r"Target: .* is refused"):
            await play(PROFILE_PATH)
    os.symlink(outside.parent, "docs/test-reports")
    with pytest.raises(InputError, match="symbolic link"):
        await play("notes")
    assert os.listdir(outside.parent) == ["SKILL.md"]


@given(st.lists(st.sampled_from(["..", ".", "/", "\\", "~", "a", "C:", "\0", " "]), max_size=8).map("".join))
def test_no_accepted_path_leaves_its_folder(typed):
    try:
        assert confined(Path.cwd(), typed).resolve().is_relative_to(Path.cwd())
    except InputError as refusal:
        assert "is refused" in str(refusal)


def test_clean_up_leaves_what_it_did_not_make(workspace):
    scratch = Scratch(workspace, workspace / "skills/notes")
    with scratch.cleaned_up():
        scratch.write("a/ours.txt", "ours")
        theirs = put(scratch.folder / "a/theirs.txt", "theirs")
        with pytest.raises(InputError, match="not made by"):
            scratch.write("a/theirs.txt", "ours")
    assert (theirs.read_text(), [path.name for path in scratch.deleted]) == ("theirs", ["ours.txt"])


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + PROFILE.replace("\n", "\r\n"),
        PROFILE.replace("ë", "e\u0308").replace("## ", "##\xa0"),
        PROFILE.replace("\n", "  \n\n"),
        PROFILE.replace("Use Case", "USE CASE:").replace("skill", "Skill").replace("Beginner", "beginner"),
        PROFILE.replace("## Target\nnotes", "##Target: `skills/Notes/SKILL.md`") + "## Notes\nNot a quirk.",
    ],
)
def test_a_profile_reads_the_same_however_it_was_saved(workspace, saved):
    clean = read_profile(workspace, put(PROFILE_PATH, PROFILE))
    assert clean.agent == ("Zoë runs a café.", "Beginner", "Takes the first option.", "Types in lower case.")
    assert read_profile(workspace, put(PROFILE_PATH, saved)) == clean


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (PROFILE.encode("utf-16"), "Save it as UTF-8"),
        (PROFILE.encode("cp1252"), "Save it as UTF-8"),
        (PROFILE * 300, "limit of 64 KiB"),
        (PROFILE * 2, "given twice"),
        (PROFILE.replace("Quirks", "Quirk"), "Did you mean 'Quirks'"),
        (PROFILE.replace("Beginner", "Wizard"), "one of Beginner"),
        ("", "needs a `## Target`"),
    ],
    ids=range(7),
)
def test_a_bad_profile_is_refused_with_its_cause(workspace, saved, message):
    with pytest.raises(InputError, match=message):
        read_profile(workspace, put(PROFILE_PATH, saved))
