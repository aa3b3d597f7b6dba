from ehsaas.project.report.contents import contents, prepare_reports, prepare_topics
from ehsaas.project.words.proposals import Proposer
from ehsaas.project.words.review import WordReview
from ehsaas.store.schedule import request_round
from tests.harness.made_project import MadeProject


def test_topics_join_scripts_and_emotions_are_peoples_before_the_models(tmp_path):
    floods = ["baadh me naav doobi", "बाढ़ में नाव डूबी", "naav baadh me thi"] * 4
    made = MadeProject(tmp_path, [*floods, *["the wicket and the bowler"] * 10], labels=("yes", "no"))
    made.answer(1, "no")

    records = made.publish([0.9, 0.1], duplicates=[0, 0, 1] * 4 + [2] * 10).records
    assert contents(records) is None
    prepare_topics(records)
    found = contents(records)

    assert [set(topic.words) for topic in found.topics] == [{"baadh", "naav", "doobi"}, {"wicket", "bowler"}]
    assert {name: each.counts for name, each in found.languages.items()} == {
        "hindi": {"yes": 11, "no": 1},
        "english": {"yes": 10},
    }
    assert [len(topic.examples) for topic in found.topics] == [2, 1]


def test_proposals_are_left_ready_by_the_last_round_of_a_burst_and_follow_later_labels(tmp_path, monkeypatch):
    made = MadeProject(tmp_path, ["baadh", "sookha"])
    counted = []
    monkeypatch.setattr(Proposer, "propose", lambda _, __, labels, *a, **k: counted.append(len(labels)) or [])
    made.answer(1, "fear")
    overtaken = made.records
    request_round(made.site.db, made.name)

    prepare_reports(overtaken)
    assert counted == []
    prepare_reports(made.records)
    assert counted == [1]
    WordReview(made.records).words()
    made.answer(2, "fear")
    WordReview(made.records).words()
    assert counted == [1, 2]
