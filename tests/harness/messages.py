"""Requests shaped as Label Studio sends them."""

from datetime import UTC, datetime

from tests.harness.studio import SHIPPED_CONFIG, choice

CREATED = 1_800_000_000
PLAIN_CONFIG = """<View><Text name="tweet" value="$body"/>
<Choices name="mood" toName="tweet">
<Choice value="positive"/><Choice value="negative"/><Choice value="neutral"/>
</Choices></View>"""


def moment(seconds):
    return datetime.fromtimestamp(CREATED + seconds, UTC).isoformat()


def setup_body(project=1, config=SHIPPED_CONFIG):
    return {"project": f"{project}.{CREATED}", "schema": config, "hostname": "", "access_token": "sent-token"}


def predict_body(texts, project=1, config=SHIPPED_CONFIG, field="text", first_id=1):
    tasks = [{"id": number, "data": {field: text}} for number, text in enumerate(texts, first_id)]
    return {"project": f"{project}.{CREATED}", "label_config": config, "tasks": tasks}


def event(action, project=1, config=SHIPPED_CONFIG, **payload):
    return {
        "action": action,
        "project": {"id": project, "created_at": moment(0), "label_config": config},
        **payload,
    }


def annotated(task, text, label, *, at=1, action="ANNOTATION_CREATED", project=1, **fields):
    annotation = {"id": task, "task": task, "result": [choice(label)], "updated_at": moment(at), **fields}
    return event(action, project, annotation=annotation, task={"id": task, "data": {"text": text}})
