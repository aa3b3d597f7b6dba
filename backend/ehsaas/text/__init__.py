"""Tokens, spelling keys, subwords and language tags."""

from ehsaas.text.languages import is_code_switched, language_mix
from ehsaas.text.spelling import spelling_key
from ehsaas.text.tokens import Token, keys, mask, tokenise, tokenise_all, words_in
from ehsaas.text.transliteration import transliterate

__all__ = [
    "Token",
    "is_code_switched",
    "keys",
    "language_mix",
    "mask",
    "spelling_key",
    "tokenise",
    "tokenise_all",
    "transliterate",
    "words_in",
]
