from ehsaas.project.words import review
from ehsaas.project.words.review import WordReview
from tests.harness.made_project import MadeProject


def listed(made):
    return {word.form: (word.label, word.state) for word in WordReview(made.records).words()}


def test_the_stored_listing_follows_marks_texts_votes_and_decisions(tmp_path):
    made = MadeProject(tmp_path, ["aaj zorblat hua", "kal quimbat hua"])
    made.answer(1, "fear", cues=("zorblat",))
    assert listed(made) == {"zorblat": ("fear", "marked")}

    made.texts[1] = "aaj zorblat nahi"
    assert listed(made) == {"zorblat": (None, "ignored")}
    made.texts[1] = "aaj zorblat hua"
    made.answer(2, "joy", cues=("quimbat",))
    assert listed(made) == {"zorblat": ("fear", "marked"), "quimbat": ("joy", "marked")}
    made.answer(2, "anger", author=2)
    WordReview(made.records).reject(["zorblat"])
    assert listed(made) == {"zorblat": ("fear", "rejected"), "quimbat": (None, "ignored")}


def test_nothing_is_read_again_while_nothing_changes(tmp_path, monkeypatch):
    made = MadeProject(tmp_path, ["aaj zorblat hua"])
    made.answer(1, "fear", cues=("zorblat",))
    before = listed(made)
    monkeypatch.setattr(review, "project_words", None)
    monkeypatch.setattr(review.Proposer, "propose", None)

    assert listed(made) == before
