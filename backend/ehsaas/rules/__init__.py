"""The lexicon: loading, matching, negation, and its groups as a project's labels."""

from ehsaas.rules.entries import Cue
from ehsaas.rules.labels import LabelMap
from ehsaas.rules.lexicon import Lexicon
from ehsaas.rules.reading import Match, Reading

__all__ = ["Cue", "LabelMap", "Lexicon", "Match", "Reading"]
