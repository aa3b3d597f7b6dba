"""What the server does on hearing from Label Studio. None of it waits for a round."""

from threading import Timer

from ehsaas.errors import EhsaasError
from ehsaas.store import projects
from ehsaas.store.mirror_writes import take_change
from ehsaas.store.projects import Project
from ehsaas.store.schedule import Depth, request_round, requests_made
from ehsaas.store.scores import PREDICTOR
from ehsaas.store.site import Site
from ehsaas.studio.config import read_config
from ehsaas.studio.messages import BareWebhookMessage, ProjectName, WebhookMessage

EVENTS = {
    "ANNOTATION_CREATED": Depth.USUAL,
    "ANNOTATIONS_CREATED": Depth.USUAL,
    "ANNOTATION_UPDATED": Depth.USUAL,
    "ANNOTATIONS_DELETED": Depth.USUAL,
    "TASKS_CREATED": Depth.REPAIR,
    "TASKS_DELETED": Depth.REPAIR,
    "PROJECT_UPDATED": Depth.REPAIR,
    "PROJECT_DELETED": Depth.REPAIR,
    "START_TRAINING": Depth.FULL,
}

# Label Studio saves its record of a new backend only after /setup has answered.
RECORD_SECONDS = 0.5
SUBMIT_SECONDS = 3


def meet(site: Site, name: ProjectName, label_config: str | None) -> Project:
    """The project that a request is about. With a token, only Label Studio itself can change its config."""
    project = projects.recognise(site.db, name)
    if label_config is not None:
        project.config_of(label_config) if project else read_config(label_config)
    project = project or projects.register(site.db, name)
    accepted = project.label_config is None or not site.settings.has_token
    if accepted and label_config not in (None, project.label_config):
        project = projects.change(site.db, project, label_config=label_config)
        request_round(site.db, project.name)
    return project


def note_setup(site: Site, project: Project) -> None:
    if site.settings.has_token and project.backend_title is None:
        request_round(site.db, project.name, Depth.REPAIR, delay=0 if project.backlog > 1 else RECORD_SECONDS)


def trusted_payload(site: Site, message: WebhookMessage | BareWebhookMessage) -> WebhookMessage | None:
    """With a token a webhook is only a hint, since anyone could have sent it. Without, it is all we have."""
    if site.settings.has_token:
        return None
    if isinstance(message, BareWebhookMessage):
        raise EhsaasError(
            "This webhook has no payload, and with no token there is nothing else to learn from. "
            "Set LABEL_STUDIO_API_KEY, or turn on “Send payload” under Settings → Webhooks."
        )
    return message


def note_event(site: Site, project: Project, message: WebhookMessage | BareWebhookMessage) -> None:
    if payload := trusted_payload(site, message):
        take_change(site.db, project.name, payload.change(project.config))
    else:  # a round sees every task, so the large model may never be asked for again
        site.cache(project.name).unload_if_replaced(PREDICTOR)
    with_submits = isinstance(message, WebhookMessage) and message.project.min_annotations_to_start_training
    if message.action == "START_TRAINING" and with_submits:
        _unless_a_submit_follows(site, project.name)
    else:
        request_round(site.db, project.name, EVENTS[message.action])


def _unless_a_submit_follows(site: Site, project: str) -> None:
    """One setting sends Start Training's event with every submit too, just before the submit's own."""
    before = requests_made(site.db, project)

    def decide() -> None:
        if requests_made(site.db, project) == before:
            request_round(site.db, project, Depth.FULL)

    waiting = Timer(SUBMIT_SECONDS, decide)
    waiting.daemon = True
    waiting.start()
