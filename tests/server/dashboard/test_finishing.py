"""The forms of "Can we stop?" and "What the posts say". Applying is tested end to end."""

from dataclasses import replace

import pytest

from ehsaas.server.dashboard.pages import stop
from ehsaas.store.targets import Target, load_target
from tests.harness.backend import environment
from tests.project.acceptance.conftest import LABELS, Scene


@pytest.fixture
def scene(tmp_path, monkeypatch):
    monkeypatch.setattr("os.environ", environment())
    monkeypatch.setattr(stop, "require_our_backend", lambda _: None)
    return Scene(tmp_path)


@pytest.mark.parametrize("typed", ["", "0", "100", "nan", "ten", "-5"])
def test_a_target_is_a_percentage(scene, visit, typed):
    reply = visit(scene.site).submit("stop", action="target", target=typed)

    assert (reply.status_code, b"between 0 and 100" in reply.data) == (400, True)


def test_a_target_is_set_and_a_label_kept_and_neither_resets_the_other(scene, visit):
    client = visit(scene.site)

    client.submit("stop", action="keep", question="emotion", label=LABELS[1])
    client.submit("stop", action="target", target="7")

    assert load_target(scene.db, scene.project.name) == Target(0.07, {"emotion": [LABELS[1]]})
    assert b"answers to go" in client.get("/dashboard/1/stop").data


def test_applying_is_refused_until_the_target_is_met_and_then_states_the_guarantee(scene, visit):
    client = visit(scene.site)
    scene.freeze(0.04)
    assert client.submit("stop", action="apply", batch=1).status_code == 400

    scene.answer_checks()

    assert b"Which labels does the machine get wrong?" in client.get("/dashboard/1/stop").data
    assert b"of the 700 labelled posts" in client.submit("stop", action="apply", batch=1).data
    assert b"check of batch 1 is lost" in client.submit("stop", action="cancel").data
    assert scene.batch.state == "checked"


def test_the_shares_page_asks_which_comes_first_and_then_plots(scene, visit):
    dated = (
        replace(scene.answered(task, "fear"), data={"day": f"3/{task % 2 + 4}/24"}) for task in range(1, 9)
    )
    scene.put(*dated)
    client = visit(scene.site)

    assert b"Does the day or the month come first" in client.get("/dashboard/1/shares?by=day").data
    assert b"2024-05: 100%" in client.get("/dashboard/1/shares?by=day&every=month&first=day").data
    assert b"Their columns" in client.get("/dashboard/1/shares?by=city").data
