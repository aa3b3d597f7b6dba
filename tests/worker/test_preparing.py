"""A worker's process. Preparing changes a whole process, so each test has one of its own."""

import subprocess
import sys

from tests.harness.backend import environment

PREPARE = """
import sys
from ehsaas.store.site import Site
from ehsaas.worker.preparing import prepare_lanes
prepare_lanes(Site.open())
"""
LEARN = """
from ehsaas.core import Answer, Post, Question
from ehsaas.learner import Learner
from ehsaas.strategy.topics import clusters
posts = [Post(number, f"bahut {word} hai {number}") for number, word in enumerate(["khushi", "gussa"] * 50)]
answers = [Answer(number, "emotion", (label,)) for number, label in enumerate(["joy", "anger"] * 10)]
assert "forest" in Learner([Question("emotion", ("joy", "anger"))]).learn(posts, answers).refitted
assert len(clusters([post.text.split() for post in posts])) == 2
"""


def has_pandas_after(code, **variables):
    script = f"{PREPARE}{code}\nprint('pandas' in sys.modules)"
    return subprocess.check_output([sys.executable, "-c", script], env=environment(**variables)) == b"True\n"


def test_a_worker_grows_forests_and_finds_topics_without_pandas(tmp_path):
    assert not has_pandas_after(LEARN, EHSAAS_HOME=str(tmp_path))


def test_an_encoder_may_import_pandas(tmp_path):
    assert has_pandas_after("import pandas", EHSAAS_HOME=str(tmp_path), EHSAAS_ENCODER="some-encoder")
