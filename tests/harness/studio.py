"""A real Label Studio, and people who use it through its API as its pages do."""

import secrets
import shutil
from contextlib import ExitStack

import httpx

from ehsaas.setup.local_studio import SETTINGS, run_studio
from ehsaas.shipped import shipped
from ehsaas.store.local_account import LocalAccount
from tests.harness.waiting import free_port

NO_REUSE = httpx.Limits(max_keepalive_connections=0)  # spares each call a 40 ms wait
SHIPPED_CONFIG = shipped("label_config.xml").read_text(encoding="utf-8")


def choice(label, control="emotion"):
    return {"from_name": control, "to_name": "text", "type": "choices", "value": {"choices": [label]}}


def value_of(result, control):
    """The first value of one control in a result, or None."""
    for item in result:
        if item["from_name"] == control:
            return (item["value"].get("choices") or item["value"]["text"])[0]
    return None


def suggestion(task, control="emotion"):
    """The label that is ticked on a served task, or None on a blind one."""
    return value_of(task["predictions"][0]["result"], control) if task["predictions"] else None


class Person:
    def __init__(self, url, email, password, token):
        self.url, self.email, self.password = url, email, password
        self.http = httpx.Client(
            base_url=url, headers={"Authorization": f"Token {token}"}, timeout=120, limits=NO_REUSE
        )

    def call(self, method, path, json=None, **params):
        response = self.http.request(method, path, json=json, params=params)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text[:500]}"
        return response.json() if response.content else None

    def next_task(self, project):
        """What "Label All Tasks" shows, or None for "no tasks"."""
        response = self.http.get(f"/api/projects/{project}/next/")
        return None if response.status_code == 404 else response.raise_for_status().json()

    def submit(self, task, label, *more_items, control="emotion"):
        """Submit `label` as the screen does, with whatever else the suggestion had filled in."""
        shown = next(iter(task.get("predictions") or ()), {"result": [], "id": None})
        ticked = value_of(shown["result"], control)
        origin = "manual" if ticked is None else "prediction" if ticked == label else "prediction-changed"
        copied = [item for item in shown["result"] if item["from_name"] != control]
        result = [{**choice(label, control), "origin": origin}, *copied, *more_items]
        body = {"result": result, "parent_prediction": shown["id"], "lead_time": 4.0}
        return self.call("POST", f"/api/tasks/{task['id']}/annotations/", body)

    def skip(self, task):
        shown = task["predictions"][0]
        body = {"result": shown["result"], "parent_prediction": shown["id"], "was_cancelled": True}
        return self.call("POST", f"/api/tasks/{task['id']}/annotations/", body)

    def create_project(self, texts=(), config=SHIPPED_CONFIG, field="text", **settings):
        """The new project's id, and its tasks' ids in order."""
        fields = {"title": f"test {secrets.token_hex(3)}", "label_config": config, **settings}
        project = self.call("POST", "/api/projects/", fields)["id"]
        return project, self.add_tasks(project, [{"data": {field: text}} for text in texts])

    def add_tasks(self, project, tasks):
        if not tasks:
            return []
        reply = self.call("POST", f"/api/projects/{project}/import", tasks, return_task_ids="true")
        # On a locked SQLite it starts again, having used up the annotations and predictions.
        for part in "annotation", "prediction":
            if any(task.get(f"{part}s") for task in tasks) and not reply[f"{part}_count"]:
                for task in reply["task_ids"]:
                    self.call("DELETE", f"/api/tasks/{task}/")
                return self.add_tasks(project, tasks)
        return reply["task_ids"]

    def export(self, project, kind="JSON", **params):
        response = self.http.get(f"/api/projects/{project}/export", params={"exportType": kind, **params})
        return response.raise_for_status().json() if kind.startswith("JSON") else response.text

    def queue_rows(self, project, title="Ehsaas"):
        rows = self.call("GET", "/api/predictions/", project=project)
        return sorted((row for row in rows if row["model_version"] == title), key=lambda row: row["score"])


class RealStudio:
    """As `label-studio start` runs it, or with `as_shipped=False` as `ehsaas start` does."""

    def __init__(self, folder, account=None, *, as_shipped=True, **settings):
        self.folder = folder
        self._options = {"server": "label_studio.server"} if as_shipped else {}
        self._options["settings"] = SETTINGS | settings
        self.account = account or LocalAccount(port=free_port())
        self.url, self.token = self.account.url, self.account.token
        self.manager = Person(self.url, self.account.email, self.account.password, self.token)
        self._running = ExitStack()

    def start(self):
        self._running.enter_context(run_studio(self.folder, self.account, **self._options)).wait_until_up()
        return self

    def stop(self):
        self._running.close()

    def copy_to(self, folder, port=None, **options):
        """Another Label Studio with this one's data, which spares it the slow first start."""
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)
        return RealStudio(folder, self.account.model_copy(update={"port": port or free_port()}), **options)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *_):
        self.stop()

    def invite(self):
        """A new account, made through the invitation link."""
        email, password = f"annotator-{secrets.token_hex(3)}@ehsaas.test", secrets.token_hex(10)
        link = self.manager.call("GET", "/api/invite")["invite_url"]
        browser = self.submit_form(link, email, password)
        return Person(self.url, email, password, browser.get("/api/current-user/token").json()["token"])

    def submit_form(self, path, email, password):
        browser = httpx.Client(base_url=self.url, timeout=120)
        browser.get(path)
        form = {"email": email, "password": password, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        browser.post(path, data={**form, "how_find_us": "Other", "elaborate": "test"})
        return browser

    def personal_token(self, person):
        browser = self.submit_form("/user/login/", person.email, person.password)
        return browser.post("/api/token/").raise_for_status().json()["token"]
