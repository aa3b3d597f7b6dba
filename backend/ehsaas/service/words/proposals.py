"""Words that go with one label more than chance allows, and that the lexicon lacks."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import numpy as np
from scipy.stats import false_discovery_control, hypergeom

from ehsaas.rules import Cue, Lexicon, Reading
from ehsaas.service.words.forms import CLEAR, has_own_words, is_everyday, shape_fault, words_in
from ehsaas.service.words.word import State, Word
from ehsaas.strategy.reposts import near_duplicates
from ehsaas.text.scripts import fold

FEWEST_POSTS = 4
LEAST_SHARE = 0.6
FALSE_DISCOVERIES = 0.05


def propose(
    labelled: Sequence[tuple[str, str]], lexicon: Lexicon, *, besides: Collection[str] = ()
) -> list[Word]:
    """Surest first, from posts and their labels. `besides` holds the keys of words not to propose.

    Each word and label has a one-sided Fisher test, with Benjamini and Hochberg's control over them all.
    """
    # A post that went round a hundred times is one piece of evidence.
    first = np.sort(np.unique(near_duplicates([text for text, _ in labelled]), return_index=True)[1])
    posts = [labelled[post] for post in first]
    totals = Counter(label for _, label in posts)
    usage: dict[str, Counter[str]] = defaultdict(Counter)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for text, label in posts:
        for key, form in _unlisted(lexicon.read(text)).items():
            usage[key][label] += 1
            spellings[key][form] += 1
    forms = {key: spellings[key].most_common(1)[0][0] for key in usage if usage[key].total() >= FEWEST_POSTS}
    wanted = [label for label in totals if has_own_words(label, lexicon)]
    tests = [(key, label) for key in sorted(forms) if _is_fit(forms[key], lexicon) for label in wanted]
    likely = [(key, label) for key, label in tests if key not in besides and _leans(usage[key], label)]
    if not likely:
        return []

    # Keys are coarse and know nothing of negation, so count again as the word would really be matched.
    matched = _matched(posts, lexicon.with_cues([Cue(forms[key], key) for key, _ in likely]))
    usage |= {key: matched[key] for key, _ in likely}
    counts = np.array([(usage[key][label], totals[label], usage[key].total()) for key, label in tests])
    chances = hypergeom.sf(counts[:, 0] - 1, len(posts), counts[:, 1], counts[:, 2])
    rates = dict(zip(tests, false_discovery_control(chances.clip(0, 1)), strict=True))
    return [
        Word(key, (forms[key],), label, State.PROPOSED, CLEAR, _reason(usage[key], label, totals))
        for key, label in sorted(likely, key=rates.__getitem__)
        if rates[key, label] <= FALSE_DISCOVERIES and _leans(usage[key], label)
    ]


def _unlisted(reading: Reading) -> dict[str, str]:
    """The post's words that no entry covers, by key."""
    return {
        word.key: fold(word.text)
        for word in words_in(reading.tokens)
        if not any(match.start <= word.start < match.end for match in reading.matches)
    }


def _is_fit(form: str, lexicon: Lexicon) -> bool:
    return not shape_fault(form) and not is_everyday(form, lexicon)


def _leans(used: Counter[str], label: str) -> bool:
    return used[label] >= max(FEWEST_POSTS, LEAST_SHARE * used.total())


def _matched(posts: Sequence[tuple[str, str]], lexicon: Lexicon) -> dict[str, Counter[str]]:
    usage: dict[str, Counter[str]] = defaultdict(Counter)
    for text, label in posts:
        for key in {match.label for match in lexicon.read(text).matches if match.label and match.score > 0}:
            usage[key][label] += 1
    return usage


def _reason(used: Counter[str], label: str, totals: Counter[str]) -> str:
    share, usual = used[label] / used.total(), totals[label] / totals.total()
    return f"{used[label]:,} of {used.total():,} posts with it ({share:.0%}; {usual:.0%} of all)"
