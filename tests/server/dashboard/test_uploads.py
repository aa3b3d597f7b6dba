import io
import re
from html import unescape
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from ehsaas.errors import EhsaasError
from ehsaas.server.dashboard.job_process import do_job
from ehsaas.setup import file_projects
from ehsaas.store.jobs import change_job, load_job, new_id
from tests.harness.awkward_project import MARKUP
from tests.harness.made_project import MadeProject

POSTS = "id,text,label\n1,darr lagta hai,fear\n2,kal milte hain,\n"


@pytest.fixture
def made(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "ehsaas.server.dashboard.upload_routes.our_projects",
        lambda _: [("taken.csv", SimpleNamespace(name="7.1"))],
    )
    return MadeProject(tmp_path)


@pytest.fixture
def client(made, visit):
    return visit(made.site)


def upload(client, content, name="posts.csv", to="/dashboard/new"):
    data = content if isinstance(content, bytes) else content.encode()
    return client.submit(to, posts=(io.BytesIO(data), name)).location


def words(reply):
    return unescape(reply.get_data(as_text=True))


def create(client, page, seen, **choices):
    shown = unescape(re.search('name="shown" value="(.*?)"', seen.get_data(as_text=True))[1])
    return client.submit(page, action="create", shown=shown, **choices)


def test_the_preview_shows_what_was_understood_as_text(client, tmp_path):
    cell = MARKUP.replace('"', '""')
    reply = client.get(upload(client, f'{POSTS}3,"{cell}",\n4,,\n', name="../../<b>posts.csv"))

    assert all(
        it in words(reply)
        for it in ("3 posts, from the column “text”", "1 have a person's", "1 row with no text")
    )
    assert (MARKUP in words(reply), b"<script" in reply.data, b"<b>posts" in reply.data) == (
        True,
        False,
        False,
    )
    assert [path.relative_to(tmp_path).parts[::2] for path in tmp_path.rglob("*posts.csv")] == [
        ("jobs", "posts")
    ]


def test_a_fault_stands_beside_its_line_in_the_forms_words(client, tmp_path):
    page = upload(client, f"{POSTS}3,gussa,angr\n", to="/dashboard/new?project=1")

    said = words(client.get(page))

    assert all(it in said for it in ("'angr'", "Line 4:</small> <code>3,gussa,angr", "“Column with labels”"))
    assert not any(it in said for it in (str(tmp_path), "--label-column", "Add the posts"))


def test_the_manager_corrects_the_reading_and_must_see_it_before_it_is_used(made, client, started):
    page = upload(
        client,
        "pehla,doosra\nkal milte hain yaar,aaj ghar nahi aaunga\nkya haal hai bhai,sab theek hai yaar\n",
    )
    seen = client.submit(page, action="preview", text_column="pehla")

    changed = create(client, page, seen, text_column="doosra")

    assert ("aaj ghar nahi" in words(changed), "Look at the new preview" in words(changed), started) == (
        True,
        True,
        [],
    )
    assert len({create(client, page, changed, text_column="doosra").location for _ in range(2)}) == 1
    assert [load_job(made.site, job).form["text_column"] for job in started] == ["doosra"]


def test_a_scheme_can_be_written_in_the_form(client):
    own = {"label0": "fear", "definition0": "Dreads it.", "label3": "calm", "words3": "shanti"}
    page = upload(client, POSTS)

    assert "<b>fear</b>: Dreads it." in words(client.submit(page, scheme="written", **own))
    assert "Pick “My own”" in words(client.submit(page, scheme="eight", **own))


@pytest.mark.parametrize(
    ("name", "choices", "cause"),
    [
        ("taken.csv", {}, "Give this one another name"),
        ("posts.pdf", {}, "cannot read '.pdf' files"),
        ("posts.csv", {"target": "100"}, "between 0 and 100"),
        ("posts.csv", {"scheme": "written", "label0": "fear"}, "at least two labels"),
        ("posts.csv", {"scheme": "sentiment"}, "'fear'"),
    ],
)
def test_a_bad_choice_is_named_and_starts_nothing(client, started, name, choices, cause):
    reply = client.submit(upload(client, POSTS, name), action="create", **choices)

    assert (reply.status_code, cause in words(reply), started) == (400, True, [])


def test_an_upload_past_the_limit_is_refused(client, monkeypatch):
    monkeypatch.setattr("ehsaas.server.dashboard.routes.MAX_UPLOAD_BYTES", 0)

    reply = client.submit("/dashboard/new", posts=(io.BytesIO(b"x" * 100_000), "posts.txt"))

    assert (reply.status_code, "50 MB" in words(reply)) == (413, True)


@pytest.mark.parametrize("typed", ["", "7", "60"])
def test_a_new_project_takes_any_target_that_its_page_takes_or_none(client, started, typed):
    page = upload(client, POSTS)

    create(client, page, client.get(page), target=typed)

    assert len(started) == 1


def test_only_the_project_that_a_failed_job_made_can_be_finished_and_only_once(
    made, client, started, monkeypatch
):
    def start(name, to="/dashboard/new"):
        page = upload(client, POSTS, name, to)
        create(client, page, client.get(page))
        return started[-1]

    def name_is_free():
        return client.get(upload(client, POSTS, "taken.csv")).status_code == 200

    def fail_after_making(project):
        monkeypatch.setattr(file_projects, "project_for", lambda *_: SimpleNamespace(name=project))
        monkeypatch.setattr(file_projects, "import_once", Mock(side_effect=EhsaasError("The disk is full.")))
        do_job(made.site, start("posts.csv"))
        return client.get(f"/dashboard/jobs/{started[-1]}")

    change_job(made.site, start("more.csv", "/dashboard/new?project=1"), project="7.1", state="failed")
    assert b'href="/dashboard/new">Try again' in fail_after_making(made.name).data
    assert not name_is_free()
    fail_after_making("7.1")
    assert name_is_free()
    change_job(made.site, start("taken.csv"), project="7.1", state="done")
    assert not name_is_free()


def test_the_back_button_never_swaps_the_file_under_an_open_preview(client):
    once = new_id()
    first, _ = (
        client.submit("/dashboard/new", once=once, posts=(io.BytesIO(text), "posts.txt")).location
        for text in (b"pehli file", b"doosri file")
    )

    assert "pehli file" in words(client.get(first))


def test_a_long_name_keeps_its_start_and_its_extension(client):
    assert re.search(
        "understood of बाढ़ की .*….*csv", words(client.get(upload(client, POSTS, f"बाढ़ की {'सूची' * 40}.csv")))
    )


def test_a_fault_in_the_scheme_stands_beside_the_schemes_own_line(client):
    files = {
        "posts": (io.BytesIO(POSTS.encode()), "p.csv"),
        "scheme": (io.BytesIO(b"label\nfear\nFear\n"), "s.csv"),
    }

    assert "Line 3:</small> <code>Fear<" in words(
        client.get(client.submit("/dashboard/new", **files).location)
    )
