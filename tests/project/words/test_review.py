import json
import shutil
from itertools import islice

import pytest

from ehsaas.core import Answer, Post, Question, Scheme
from ehsaas.errors import EhsaasError
from ehsaas.learner import Learner
from ehsaas.project.words.explaining import current_predictor
from ehsaas.project.words.review import WordReview
from ehsaas.rules import Cue, LabelMap, Lexicon
from ehsaas.shipped import DEFAULT_LABELS, shipped
from ehsaas.store import projects
from ehsaas.store.scores import PREDICTOR
from ehsaas.studio.screen import screen_for
from tests.harness.made import QUESTION, screen
from tests.harness.made_project import MadeProject
from tests.harness.mirrored import Mirrored, answer
from tests.harness.posts import EXAMPLES


@pytest.fixture
def mirrored(tmp_path, monkeypatch):
    return Mirrored(tmp_path, monkeypatch)


def listed(mirrored):
    words = json.loads(mirrored.run("lexicon", "list", "--json").partition("\n")[2])
    return {word["word"]: (word["label"], word["state"]) for word in words}


def test_a_rejected_word_stays_rejected_in_any_spelling(mirrored):
    mirrored.post("ye chumbak hai", answer("fear", "chumbak"))
    mirrored.run("lexicon", "reject", "Chumbak")
    mirrored.post("वो चुंबक है", answer("fear", "चुंबक"))

    assert listed(mirrored) == {"chumbak": ("fear", "rejected")}
    assert "chumbak" not in mirrored.run("lexicon", "list")
    assert projects.find(mirrored.site.db, 7).backlog

    mirrored.run("lexicon", "approve", "chumbak")
    assert listed(mirrored) == {"chumbak": ("fear", "approved")}


def test_an_approved_word_outlasts_its_mark(mirrored):
    task = mirrored.post("ye zorblat hai", answer("others", "zorblat"))
    mirrored.run("lexicon", "approve", "zorblat", "--label", "FEAR")
    mirrored.post("ye zorblat hai", task=task)

    assert listed(mirrored) == {"zorblat": ("fear", "approved")}


def test_a_proposal_counts_once_it_is_approved(mirrored):
    for number, text in enumerate(islice(EXAMPLES, 60)):
        mirrored.post(*((text, answer("anger")) if number % 5 else (f"zorblat. {text}", answer("fear"))))
    assert listed(mirrored) == {"zorblat": ("fear", "proposed")}

    mirrored.run("lexicon", "approve", "zorblat")
    assert listed(mirrored) == {"zorblat": ("fear", "approved")}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["add", "zorblat", "--label", "rage"], "'rage' is not a label"),
        (["add", "zorblat", "--label", "fear", "--weight", "nan"], "from 0 to 5"),
        (["add", "zorblat", "a, b", "--label", "fear"], "not only words"),
        (["add", " ", "--label", "fear"], "not only words"),
        (["add", "z" * 10**6, "--label", "fear"], "over 80 characters"),
        (["approve", "zorblat"], "not marked or proposed"),
        (["export", "--out", "words.tsv"], "no words of its own"),
        (["export", "--out", "words.csv"], "only .tsv"),
        (["export", "--out", shipped("lexicon") / "words" / "fear.tsv"], "never rewritten"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(mirrored, arguments, message):
    with pytest.raises(EhsaasError, match=message):
        mirrored.run("lexicon", *arguments)
    assert listed(mirrored) == {}


def test_a_word_whose_label_is_gone_does_not_count(mirrored):
    mirrored.run("lexicon", "add", "zorblat", "--label", "fear")
    mirrored.change(label_config=screen(["positive", "negative"]))

    assert listed(mirrored) == {"zorblat": ("fear", "ignored")}


def test_the_export_drops_into_a_lexicon_folder(mirrored, tmp_path):
    words = {
        "zorblat": "fear",
        "चुंबक": "anger",
        "chai thandi": "sadness",
        "🦆": "happiness",
        "=D": "compassion",
    }
    for word, label in words.items():
        mirrored.run("lexicon", "add", word, "--label", label)
    folder = shutil.copytree(shipped("lexicon"), tmp_path / "lexicon")

    mirrored.run("lexicon", "export", "--out", folder / "words" / "a-project.tsv")

    lexicon = Lexicon.load(folder)
    scores = LabelMap(DEFAULT_LABELS, lexicon).scores([lexicon.read(f"aaj {word}") for word in words])
    assert [DEFAULT_LABELS[column] for column in scores.argmax(axis=1)] == list(words.values())
    assert "\t=" not in (folder / "words" / "a-project.tsv").read_text()


def test_a_label_with_no_group_is_exported_once_one_is_named(mirrored, tmp_path):
    mirrored.change(label_config=screen(["Joy", "propaganda"]))
    mirrored.run("lexicon", "add", "zorblat", "--label", "propaganda")
    mirrored.run("lexicon", "add", "chumbak", "--label", "joy")
    out = tmp_path / "words.tsv"

    assert "Left out the words for 'propaganda'" in mirrored.run("lexicon", "export", "--out", out)
    mirrored.run("lexicon", "export", "--out", out, "--group", "propaganda=contempt")
    assert [line.split("\t")[1] for line in out.read_text().splitlines()[1:]] == ["contempt", "happiness"]


def test_explain_uses_a_projects_words_and_its_published_members(mirrored):
    def explained():
        *notes, printed = mirrored.run("explain", "ye zorblat hai", "--project", 7, "--json").splitlines()
        return json.loads(printed), "".join(notes)

    mirrored.run("lexicon", "add", "zorblat", "--label", "compassion")
    shown, note = explained()
    assert (shown["label"], list(shown["members"])) == ("compassion", ["lexicon"])
    assert "no current model" in note

    texts, labels = zip(*islice(EXAMPLES.items(), 40), strict=True)
    answers = [Answer(post, QUESTION, (label,)) for post, label in enumerate(labels)]
    posts = [Post(*each) for each in enumerate(texts)]
    predictor = (
        Learner(mirrored.records.questions)
        .learn(posts, answers, cues=[Cue("zorblat", "compassion")])
        .predictor
    )
    mirrored.site.cache(mirrored.project.name).write(PREDICTOR, predictor)
    shown, note = explained()
    assert (set(shown["members"]), note) == ({"lexicon", "forest", "linear"}, "")
    assert shown["confidence"] == pytest.approx(
        predictor.predict([Post(0, "ye zorblat hai")])[QUESTION].confidence[0]
    )

    mirrored.run("lexicon", "add", "zorblat", "--label", "fear")
    shown, note = explained()
    assert shown["members"]["lexicon"]["label"] == "fear"
    assert "next round" in note


def test_a_word_can_speak_for_a_label_of_a_further_question(tmp_path):
    made, tone = MadeProject(tmp_path), Question("tone", ("polite", "rude"))
    made.change(label_config=screen_for(Scheme.of(Question(QUESTION, ("fear", "anger")), tone)))

    WordReview(made.records).add(["zorbak"], "Rude")

    predictor, _ = current_predictor(made.records, made.site.lexicon)
    assert predictor.predict([Post(1, "kya zorbak hai")])["tone"][0].labels == ("rude",)
