"""Words that go with one label more than chance allows, and that the lexicon lacks."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ehsaas.project.words.forms import CLEAR, is_everyday, shape_fault, with_own_words
from ehsaas.rules import Cue, Lexicon
from ehsaas.store.words import ProjectWord, WordState
from ehsaas.strategy.enrichment import chances_of, discoveries
from ehsaas.strategy.post_words import PostWords

FEWEST_POSTS = 4
LEAST_SHARE = 0.6
FALSE_DISCOVERIES = 0.05

Usage = dict[str, Counter[str]]  # by key, the labels of the posts that have the word


@dataclass
class Proposer:
    """It keeps what it has read, so a new label costs the reading of one post and not of thousands."""

    lexicon_stamp: str
    unlisted: dict[str, bool] = field(default_factory=dict)  # by form
    trial: list[Cue] = field(default_factory=list)
    matched: dict[str, set[str]] = field(default_factory=dict)  # by text, the keys of those that it has

    def propose(
        self, words: PostWords, labels: Mapping[int, str], lexicon: Lexicon, *, besides: Collection[str] = ()
    ) -> list[ProjectWord]:
        """Surest first, from labels by a post's place. `besides` holds the keys of words not to propose.

        Each word and label has a one-sided Fisher test, with Benjamini and Hochberg's control over them all.
        """
        # A post that went round a hundred times is one piece of evidence.
        given = {post: labels[post] for post in words.without_reposts(list(labels))}
        totals, common = Counter(given.values()), words.common(given, fewest=FEWEST_POSTS)
        forms, usage = (
            {key: it[0] for key, it in common.items()},
            {key: it[1] for key, it in common.items()},
        )
        self._read_forms(forms.values(), lexicon)
        worded = [label for label in totals if label in with_own_words(tuple(totals), lexicon)]
        tests = [(key, label) for key in sorted(forms) if self.unlisted[forms[key]] for label in worded]
        likely = {key for key, _ in _discoveries(tests, usage, totals) if key not in besides}

        # Keys are coarse, and know nothing of negation or phrases. Count again as the words would be matched.
        posts = given.keys() & words.having(likely)
        self._read_posts(
            {words.texts[it] for it in posts}, [Cue(forms[it], it) for it in sorted(likely)], lexicon
        )
        usage |= {key: Counter() for key in likely}
        for post in posts:
            for key in self.matched[words.texts[post]]:
                usage[key][given[post]] += 1
        return [
            ProjectWord(
                key, (forms[key],), label, WordState.PROPOSED, CLEAR, _reason(usage[key], label, totals)
            )
            for key, label in _discoveries(tests, usage, totals)
            if key in likely
        ]

    def _read_forms(self, forms: Collection[str], lexicon: Lexicon) -> None:
        new = [form for form in forms if form not in self.unlisted]
        self.unlisted = {form: self.unlisted[form] for form in forms if form in self.unlisted} | {
            form: not (shape_fault(form, it.tokens) or it.matches or is_everyday(it, lexicon))
            for form, it in zip(new, lexicon.read_all(new), strict=True)
        }

    def _read_posts(self, texts: set[str], trial: list[Cue], lexicon: Lexicon) -> None:
        kept = texts & self.matched.keys() if trial == self.trial else ()
        self.trial, self.matched = trial, {text: self.matched[text] for text in kept}
        # A copy, so that its index is let go afterwards.
        reader = replace(lexicon.with_cues(trial))
        new = list(texts - self.matched.keys())
        for text, reading in zip(new, reader.read_all(new), strict=True):
            self.matched[text] = {it.label for it in reading.matches if it.label and it.score > 0}


def _discoveries(
    tests: Sequence[tuple[str, str]], usage: Usage, totals: Counter[str]
) -> list[tuple[str, str]]:
    if not tests:
        return []
    both, labelled, used = np.array(
        [(usage[k][label], totals[label], usage[k].total()) for k, label in tests]
    ).T
    # Pairs that would be no use still count as tests made, which only makes the control stricter.
    useful = both >= np.maximum(FEWEST_POSTS, LEAST_SHARE * used)
    chances = np.ones(len(tests))
    chances[useful] = chances_of(both[useful], totals.total(), labelled[useful], used[useful])
    passed = discoveries(chances, FALSE_DISCOVERIES)
    return [tests[place] for place in np.argsort(chances, kind="stable") if passed[place]]


def _reason(used: Counter[str], label: str, totals: Counter[str]) -> str:
    share, usual = used[label] / used.total(), totals[label] / totals.total()
    return f"{used[label]:,} of {used.total():,} posts with it ({share:.0%}; {usual:.0%} of all)"
