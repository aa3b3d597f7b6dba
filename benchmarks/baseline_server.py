"""A backend that works as Label Studio's example does: each webhook downloads every label and refits.

It is served by waitress, as Ehsaas is. Usage: python -m benchmarks.baseline_server PORT
"""

import os
import sys

import httpx
import waitress
from flask import Flask, Response, jsonify, request
from sklearn.pipeline import Pipeline

from benchmarks.baseline import fit_baseline
from tests.harness.studio import choice, value_of

app = Flask(__name__)
models: list[Pipeline] = []


@app.route("/health")
def health() -> Response:
    return jsonify(status="UP")


@app.route("/webhook", methods=["POST"])
def webhook() -> Response:
    url = f"{os.environ['LABEL_STUDIO_URL']}/api/projects/{request.json['project']['id']}/export"
    token = {"Authorization": f"Token {os.environ['LABEL_STUDIO_API_KEY']}"}
    tasks = httpx.get(url, headers=token, timeout=None).json()
    labels = [value_of(task["annotations"][0]["result"], "emotion") for task in tasks]
    models[:] = [fit_baseline([task["data"]["text"] for task in tasks], labels)]
    return jsonify()


@app.route("/predict", methods=["POST"])
def predict() -> Response:
    [model] = models
    rows = model.predict_proba([task["data"]["text"] for task in request.json["tasks"]])
    return jsonify(
        results=[{"result": [choice(model.classes_[row.argmax()])], "score": row.max()} for row in rows]
    )


if __name__ == "__main__":
    waitress.serve(app, host="127.0.0.1", port=int(sys.argv[1]))
