"""A finished model, for posts that were not in its round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ehsaas.core import Opinion, Post, Predictions, Question
from ehsaas.errors import EhsaasError
from ehsaas.model.collector import without_collection
from ehsaas.model.ensemble import Ensemble
from ehsaas.model.examples import Key
from ehsaas.model.features import Features
from ehsaas.model.inputs import Inputs, Representation
from ehsaas.model.lexicon_view import seeded
from ehsaas.model.opinions import by_source
from ehsaas.rules import Lexicon
from ehsaas.rules.explanation import Explanation, explain_text


@dataclass(frozen=True)
class Predictor:
    """Safe to share between threads. Each large part has a `stamp`, so that a store can keep it once."""

    questions: tuple[Question, ...]
    lexicon: Lexicon
    representation: Representation
    ensembles: Sequence[Ensemble]  # one for each question

    @classmethod
    def untrained(cls, questions: Sequence[Question], lexicon: Lexicon | None = None) -> "Predictor":
        ensembles = list(map(Ensemble, questions))
        return cls(tuple(questions), lexicon or Lexicon.load(), Representation(), ensembles)

    @without_collection()
    def predict(self, posts: Sequence[Post], opinions: Sequence[Opinion] = ()) -> dict[str, Predictions]:
        """An opinion counts if its source was there in the round."""
        places: dict[Key, int] = {post.id: place for place, post in enumerate(posts)}
        return {
            each.question.name: each.predict(inputs, by_source(each.question, opinions, places, len(posts)))
            for each, inputs in self._read([post.text for post in posts])
        }

    def explain(self, text: str, question: str | None = None) -> Explanation:
        """For the first question, unless another is named."""
        names = [each.name for each in self.questions]
        if question and question not in names:
            raise EhsaasError(f"There is no question {question!r}. Choose one of {', '.join(names)}.")
        whole, inputs = list(self._read([text]))[names.index(question) if question else 0]
        alone = {
            name: Ensemble(whole.question, whole.scripts, {name: member}, student=whole.student).predict(
                inputs, {}
            )
            for name, member in whole.members.items()
        }
        return explain_text(text, seeded(self.lexicon, whole.question), whole.predict(inputs, {}), alone)

    def _read(self, texts: Sequence[str]) -> Iterator[tuple[Ensemble, Inputs]]:
        features, encoder = Features.of(texts, self.lexicon, self.questions), self.representation.encoder
        encodings = encoder.embed(texts) if encoder else features.style[:, :0]
        return zip(self.ensembles, self.representation.inputs(features, encodings), strict=True)
