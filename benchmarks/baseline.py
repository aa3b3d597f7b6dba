"""The recipe of Label Studio's example backend, which the learner is measured against."""

from collections.abc import Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline


def fit_baseline(texts: Sequence[str], labels: Sequence[str]) -> Pipeline:
    words = TfidfVectorizer(ngram_range=(1, 3), token_pattern=r"(?u)\b\w\w+\b|\w")
    return Pipeline([("words", words), ("model", LogisticRegression(C=10, max_iter=1000))]).fit(texts, labels)
