"""The four routes that Label Studio calls."""

import json
from typing import Any

from flask import Blueprint, Response, request
from pydantic_core import to_json
from werkzeug.exceptions import RequestEntityTooLarge, UnsupportedMediaType

from ehsaas.errors import EhsaasError
from ehsaas.limits import MAX_REQUEST_BYTES
from ehsaas.server.access import require_backend_access
from ehsaas.server.plugin import EhsaasModel
from ehsaas.server.replies import TOO_LARGE, json_reply
from ehsaas.store.site import Site
from ehsaas.studio.messages import PROJECT_HEADER, PredictMessage, SetupMessage, read_webhook
from ehsaas.worker import hints


def backend_routes(site: Site) -> Blueprint:
    routes = Blueprint("backend", __name__)

    @routes.before_request
    def guard() -> None:
        if request.endpoint != "backend.health":
            require_backend_access(site, webhook=request.endpoint == "backend.webhook")

    @routes.route("/health")
    def health() -> Response:
        return json_reply({"status": "UP", "model_class": EhsaasModel.__name__})

    @routes.route("/setup", methods=["POST"])
    def setup() -> Response:
        message = SetupMessage.parse(_body())
        project = hints.meet(site, message.name, message.label_config)
        hints.note_setup(site, project)
        model = EhsaasModel(site, project, message.label_config)
        return json_reply({"model_version": model.model_version})

    @routes.route("/predict", methods=["POST"])
    def predict() -> Response:
        message = PredictMessage.parse(_body())
        project = hints.meet(site, message.name, message.label_config)
        model = EhsaasModel(site, project, message.label_config)
        reply = {"results": model.predict(message.tasks), "model_version": model.model_version}
        return Response(to_json(reply), mimetype="application/json")  # four times as quick as `json`

    @routes.route("/webhook", methods=["POST"])
    def webhook() -> Response:
        message = read_webhook(_body(), request.headers.get(PROJECT_HEADER))
        payload = hints.trusted_payload(site, message)
        project = hints.meet(site, message.name, payload.project.label_config if payload else None)
        model = EhsaasModel(site, project)
        outcome = model.process_event(message.action, message, None, {})
        return json_reply(outcome or {"status": "this event changes nothing"}, 201)

    return routes


def _body() -> Any:
    if (request.content_length or 0) > MAX_REQUEST_BYTES:
        raise RequestEntityTooLarge(TOO_LARGE)
    if not request.is_json:
        raise UnsupportedMediaType("Send JSON, with Content-Type: application/json.")
    try:
        return json.loads(request.stream.read(MAX_REQUEST_BYTES))
    except (ValueError, RecursionError) as error:
        raise EhsaasError(f"Malformed request: the body is not JSON ({error}).") from None
