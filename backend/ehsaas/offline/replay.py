"""A labelling project played on a file whose labels are known, with the real learner and queue."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ehsaas.errors import EhsaasError
from ehsaas.files import Posts
from ehsaas.learner import Answer, Learner
from ehsaas.offline.labelling import Recipe
from ehsaas.strategy.audits import audit_due, lots
from ehsaas.strategy.ranking import Strategy, rank


def true_labels(posts: Posts) -> list[str]:
    missing = [post for post, label in enumerate(posts.labels, 1) if label is None]
    if missing:
        raise EhsaasError(
            f"A simulation needs a label on every post, and {len(missing):,} of {len(posts):,} have none "
            f"(the first is post {missing[0]:,}). Remove those, or use `ehsaas label` to fill them in."
        )
    return [label for label in posts.labels if label is not None]


class Replay:
    """`outcome` is the model after the last round, and `answers` is what people have said so far."""

    def __init__(
        self,
        texts: Sequence[str],
        truth: Sequence[str],
        recipe: Recipe,
        *,
        seed: int,
        strategy: Strategy = "margin",
        learner: Learner | None = None,
    ) -> None:
        """A `learner` from an earlier replay of these texts saves time. It forgets that replay's labels."""
        self._texts, self._truth, self._recipe = texts, truth, recipe
        self._strategy: Strategy = strategy
        self._learner = learner or recipe.learner()
        self._learner.forget()
        self._lots = lots(np.arange(len(texts)), seed=seed)
        self.answers: list[Answer] = []
        self.audits: list[int] = []  # the posts among them that were drawn at random
        self.labelled = np.zeros(len(texts), dtype=bool)
        self.outcome = recipe.teach(self._learner, texts, [])

    def queue(self, candidates: NDArray[np.bool_] | None = None) -> NDArray[np.intp]:
        """The unlabelled posts, or those among `candidates`, in the order that they would be asked."""
        return rank(
            self.outcome.probabilities,
            candidates=~self.labelled if candidates is None else candidates & ~self.labelled,
            duplicates=self.outcome.duplicates,
            labelled=self.labelled,
            strategy=self._strategy,
            lots=self._lots,
        )

    def play_round(self, size: int, candidates: NDArray[np.bool_] | None = None) -> None:
        """People answer the next `size` posts of the queue, audits among them, and the model learns."""
        queue = self.queue(candidates)
        by_rank, by_lot = iter(queue.tolist()), iter(queue[np.argsort(self._lots[queue])].tolist())
        for _ in range(min(size, len(queue))):
            audit = audit_due(answers=len(self.answers), audits=len(self.audits))
            post = next(post for post in (by_lot if audit else by_rank) if not self.labelled[post])
            self.answer([post])
            if audit:
                self.audits.append(post)
        self.learn()

    def answer(self, posts: Iterable[int]) -> None:
        for post in posts:
            self.answers.append(Answer(post, self._truth[post]))
            self.labelled[post] = True

    def learn(self) -> None:
        self.outcome = self._recipe.teach(self._learner, self._texts, self.answers)

    def guesses(self) -> NDArray[np.str_]:
        return np.array(self._recipe.labels)[self.outcome.probabilities.argmax(axis=1)]
