"""`ehsaas.Classifier`."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted
from threadpoolctl import threadpool_limits

from ehsaas.classifier.arguments import ArgumentError, read_targets, read_texts
from ehsaas.core import Answer, Post, Prediction, Predictions, Question
from ehsaas.files.writing import write_whole
from ehsaas.learner import Learner, Options
from ehsaas.model.coverage import with_guesses
from ehsaas.rules import Lexicon
from ehsaas.rules.explanation import Explanation
from ehsaas.saved import SavedModel, load_model, model_bytes, model_card
from ehsaas.text.tokens import BATCH


class Classifier(ClassifierMixin, BaseEstimator):
    """Labels Hinglish, Hindi and English posts with the model that `ehsaas label` and the server use.

    `labels` defaults to those given to `fit`, or else to the usual eight. `model`, `lexicon`, `vectors` and
    `encoder` are as on the command line. Once fitted, it has `classes_`, and its model card as `card_`.
    """

    def __init__(
        self,
        labels: Sequence[str] | None = None,
        *,
        multi_label: bool = False,
        model: str = "blend",
        lexicon: str | PathLike[str] | None = None,
        vectors: str | PathLike[str] | None = None,
        encoder: str | None = None,
        random_state: int | None = 0,
    ) -> None:
        self.labels = labels
        self.multi_label = multi_label
        self.model = model
        self.lexicon = lexicon
        self.vectors = vectors
        self.encoder = encoder
        self.random_state = random_state

    def fit(self, X: Iterable[str], y: Iterable[Any] | None = None) -> Self:
        """A post whose label is None still teaches its words. With no labels at all, this is the lexicon."""
        texts = read_texts(X)
        targets = read_targets(y, len(texts), self.labels, self.multi_label)
        name = targets.question.name
        given = {post: choice for post, choice in enumerate(targets.choices) if choice is not None}
        vectors, folder = (Path(it) if it else None for it in (self.vectors, self.lexicon))
        options = Options(self.model, vectors, self.encoder, self.random_state or 0)
        learner = Learner([targets.question], options, Lexicon.load(folder))
        # The learner limits the whole process to one thread. This gives the caller's setting back.
        with threadpool_limits(1, user_api="blas"):
            answers = [Answer(post, name, choice) for post, choice in given.items()]
            predictor = learner.learn(_posts(texts), answers).predictor
        card = model_card(predictor, len(texts), [{name: choice} for choice in given.values()])
        return self._adopt(SavedModel(predictor, name, card, targets.numbers), targets.question)

    def predict(self, X: Iterable[str]) -> NDArray[Any]:
        """The labels, in the form that `fit` was given. A rare label can be chosen over a likelier one."""
        parts = list(self._predicted(X))
        chosen = np.vstack([with_guesses(each).chosen for each in parts])
        silent = np.concatenate([np.isnan(each.confidence) for each in parts])
        if silent.any():
            reasons = Counter(
                why for each in parts if each.silence is not None for why in each.silence if why
            )
            warnings.warn(
                f"The model has nothing to say of {silent.sum():,} of the texts: "
                f"{reasons.most_common(1)[0][0]} `predict` guesses for them; `predictions` gives None.",
                stacklevel=2,
            )
        if not self._question.multiple:
            chosen[~chosen.any(axis=1), self._commonest()] = True
            return self.classes_[chosen[:, self._order].argmax(axis=1)]
        if self._saved.numbers:
            return chosen[:, self._order].astype(int)
        return np.fromiter((self.classes_[row].tolist() for row in chosen[:, self._order]), object)

    def predict_proba(self, X: Iterable[str]) -> NDArray[np.float64]:
        """Calibrated, with a column for each of `classes_`. A row sums to 1 unless labels may go together."""
        rows = np.vstack([each.probabilities for each in self._predicted(X)])[:, self._order].astype(float)
        return rows if self._question.multiple else rows / rows.sum(axis=1, keepdims=True)

    def predictions(self, X: Iterable[str]) -> list[Prediction | None]:
        """With confidence and evidence. None for a text that is empty, or in a script not learned."""
        return [each[row] for each in self._predicted(X) for row in range(len(each.confidence))]

    def explain(self, text: str) -> Explanation:
        check_is_fitted(self)
        [text] = read_texts([text])
        return self._saved.predictor.explain(text, self._question.name)

    def save(self, path: str | PathLike[str]) -> None:
        """As one file, which `load` and `ehsaas label --from-model` read."""
        check_is_fitted(self)
        write_whole(Path(path), lambda draft: draft.write_bytes(model_bytes(self._saved)))

    @classmethod
    def load(
        cls, path: str | PathLike[str], *, question: str | None = None, encoder: str | None = None
    ) -> Self:
        """It answers the model's main question, unless another is named. No code in the file can run."""
        saved = load_model(Path(path), encoder=encoder)
        questions = {each.name: each for each in saved.predictor.questions}
        if (asked := questions.get(question or saved.main)) is None:
            raise ArgumentError(f"{path} has no question {question!r}. It answers: {', '.join(questions)}.")
        return cls(list(asked.labels), multi_label=asked.multiple, encoder=encoder)._adopt(saved, asked)

    def _adopt(self, saved: SavedModel, question: Question) -> Self:
        classes = np.array(saved.numbers or question.labels, dtype=int if saved.numbers else object)
        self._saved, self._question, self._order = saved, question, np.argsort(classes)
        self.classes_, self.card_ = classes[self._order], saved.card
        return self

    def _predicted(self, texts: Iterable[str]) -> Iterator[Predictions]:
        check_is_fitted(self)
        posts = _posts(read_texts(texts))
        for start in range(0, len(posts) or 1, BATCH):
            yield self._saved.predictor.predict(posts[start : start + BATCH])[self._question.name]

    def _commonest(self) -> int:
        """The label that a post with no evidence gets, where answers have not shown which is commonest."""
        predictor = self._saved.predictor
        shares = predictor.ensembles[predictor.questions.index(self._question)].shares
        return int((next(self._predicted(["."])).probabilities[0] if shares is None else shares).argmax())

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.target_tags.required, tags.classifier_tags.multi_label = False, True
        return tags


def _posts(texts: Sequence[str]) -> list[Post]:
    return [Post(*each) for each in enumerate(texts)]
