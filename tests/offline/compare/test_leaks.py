"""On shuffled labels there is nothing to learn, so a score above chance is a leak."""

import random
from dataclasses import replace
from importlib.util import find_spec
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.feature_extraction.text import HashingVectorizer

from ehsaas.learner import Options
from ehsaas.offline.compare.choosing import choose_models
from ehsaas.offline.compare.comparison import Comparison, runs
from ehsaas.offline.compare.folds import cross_validation
from tests.harness.posts import EXAMPLES

CHANCE = 0.5
MARGIN = 0.16  # three standard errors, with 30 and 90 distinct posts


@pytest.fixture(scope="module")
def shuffled():
    labels = ["anger"] * 90 + ["happiness"] * 30
    random.Random(0).shuffle(labels)
    posts = list(zip(islice(EXAMPLES, len(labels)), labels, strict=True))
    reposts = [(f"RT @aman {text} https://t.co/x1", label) for text, label in posts]
    return Comparison.of(posts + reposts + posts, folds=2, options=Options(encoder="word-hashes"))


@pytest.fixture
def offline_encoder(monkeypatch):
    """It tells posts apart as a real one does, and needs no download."""
    hashes = HashingVectorizer(n_features=64, dtype=np.float32)
    model = SimpleNamespace(encode=lambda texts, **_: hashes.transform(texts).toarray())
    if find_spec("sentence_transformers"):
        monkeypatch.setattr("sentence_transformers.SentenceTransformer", lambda *_, **__: model)


@pytest.mark.usefixtures("offline_encoder")
@pytest.mark.parametrize(("model", "imbalance"), runs(choose_models("all,svm:tfidf+affect"), "oversample"))
def test_every_installed_model_is_at_chance(shuffled, model, imbalance):
    assert shuffled.score(model, imbalance).balanced_accuracy == pytest.approx(CHANCE, abs=MARGIN)


@pytest.mark.parametrize("model", ["blend", "svm:tfidf"])
def test_the_check_would_see_duplicates_that_cross_the_folds(shuffled, model):
    careless = cross_validation(shuffled.labels, np.arange(len(shuffled.labels)), folds=2, seed=0)

    assert replace(shuffled, folds=careless).score(model).balanced_accuracy > CHANCE + MARGIN
