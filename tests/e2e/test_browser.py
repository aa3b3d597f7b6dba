"""What an annotator sees, in Chromium."""

from itertools import islice

from playwright.sync_api import expect

from tests.harness.made import choices, label_of
from tests.harness.posts import EXAMPLES
from tests.harness.screen import TICKED, label_all_tasks, submit
from tests.harness.studio import value_of

FEAR = "Raat bhar sirens baj rahe the, mujhe bhayanak lag raha hai 😨 बच्चे सो नहीं पाए"


def test_an_annotator_sees_the_tick_and_the_reason_but_neither_on_a_blind_task(
    studio, backend, annotators, open_page, tmp_path
):
    project, [first] = studio.manager.create_project([FEAR])
    backend.connect(project)
    page = open_page(annotators[0])

    label_all_tasks(page, studio, project)
    expect(page.locator(TICKED)).to_have_attribute("name", "fear")
    expect(page.locator(".why")).to_contain_text("bhayanak")
    expect(page.locator(".why")).to_contain_text(
        f"fear {backend.scores(project).suggestion(0).confidence:.0%}"
    )
    page.screenshot(path=tmp_path / "suggestion.png")
    page.locator(".post .lsf-htx-richtext").dblclick(position={"x": 15, "y": 15})
    accepted = submit(page)
    assert (accepted["task"], value_of(accepted["result"], "emotion")) == (first, "fear")

    ids = studio.manager.add_tasks(project, [{"data": {"text": text}} for text in islice(EXAMPLES, 8)])
    with backend.between_rounds(project):  # or the last of these could be drawn as the audit, and use it up
        for task in ids[:5]:
            studio.manager.submit({"id": task}, "others")
    backend.settle(project)
    label_all_tasks(page, studio, project)
    expect(page.locator(TICKED)).to_have_count(0)
    expect(page.locator(".why")).not_to_contain_text("%")
    page.keyboard.press("4")
    page.keyboard.press("9")
    audit, why = backend.project(project).head[0]
    assert (submit(page)["task"], why) == (audit, "audit")

    backend.settle(project)
    answers = {each.task: each for each in backend.records(project).answers}
    assert (answers[first].suggested, answers[first].shown, answers[first].cues) == (
        True,
        choices("fear"),
        ("Raat",),
    )
    assert (answers[audit].suggested, label_of(answers[audit]), answers[audit].unsure) == (
        False,
        "sadness",
        True,
    )

    # From the Data Manager, the suggestion shows and the queue row's score does not.
    ranked = next(task for task, why in backend.project(project).head if why == "margin")
    page.goto(f"{studio.url}/projects/{project}/data?task={ranked}")
    expect(page.locator(TICKED)).to_have_count(1)
    rank = page.locator('span[title^="Prediction score"]')
    expect(rank.first).to_be_attached()
    expect(rank.filter(visible=True)).to_have_count(0)
