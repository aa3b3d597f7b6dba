"""From annotators' marks to words that count. Marks can be slips, and annotators disagree."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ehsaas.project.labels.records import Records
from ehsaas.project.words.forms import CLEAR, listed_label
from ehsaas.project.words.marks import CueMark, read_marks
from ehsaas.rules import Lexicon
from ehsaas.store.words import ProjectWord, WordState
from ehsaas.strategy.quality import wilson

AGREEMENT = 2 / 3
# Marks on this many posts give a word its full weight, and can overrule the lexicon.
CONFIRMED = 2


def marked_words(records: Records) -> list[ProjectWord]:
    by_key = defaultdict(list)
    for mark in read_marks(records):
        by_key[mark.key].append(mark)
    usage = _labels_by_form(records, {mark.form for marks in by_key.values() for mark in marks})
    return [
        _weigh(by_key[key], usage, records.question.labels, records.site.lexicon) for key in sorted(by_key)
    ]


def _weigh(
    marks: Sequence[CueMark], usage: dict[str, Counter[str | None]], labels: tuple[str, ...], lexicon: Lexicon
) -> ProjectWord:
    usable = [mark for mark in marks if not mark.fault]
    if not usable:
        faults = "; ".join(dict.fromkeys(mark.fault for mark in marks))
        return ProjectWord(marks[0].key, (marks[0].form,), None, WordState.IGNORED, reason=faults)
    votes = Counter(label for label, _ in sorted({(mark.label, mark.task) for mark in usable}))
    label, posts = votes.most_common(1)[0]
    forms = tuple(form for form, _ in Counter(mark.form for mark in usable).most_common())
    reason = "marks: " + ", ".join(f"{name} {count}" for name, count in votes.most_common())

    def word(state: WordState, remark: str = "") -> ProjectWord:
        weight = 1.0 if posts >= CONFIRMED else CLEAR
        return ProjectWord(
            marks[0].key, forms, label, state, weight, "; ".join(filter(None, (reason, remark)))
        )

    if posts < AGREEMENT * votes.total():
        return word(WordState.HELD, "they disagree")
    listed = listed_label(forms[0], lexicon, labels)
    if listed == label:
        return word(WordState.IGNORED, "the lexicon says so already")
    if listed and posts < CONFIRMED:
        return word(WordState.HELD, f"the lexicon says {listed}")
    used = sum((usage[form] for form in forms), Counter[str | None]())
    if 2 * used[label] < used.total() and (share := wilson(used[label], used.total())) and share.high < 0.5:
        return word(WordState.HELD, f"only {used[label]} of {used.total()} labels on posts with it agree")
    return word(WordState.MARKED)


def _labels_by_form(records: Records, forms: set[str]) -> dict[str, Counter[str | None]]:
    """Single words only: nobody drags over a phrase by accident."""
    usage: dict[str, Counter[str | None]] = defaultdict(Counter)
    for place, form in records.post_words.spelt(forms) if forms else ():
        final = records.finals.get(int(records.pool.ids[place]))
        for vote in final.deciders if final else ():
            usage[form].update(vote.choices.get(records.question.name, ()))
    return usage
