"""Tokens, spelling keys, subwords and language tags."""

from ehsaas.text.languages import language_mixes
from ehsaas.text.spelling import spelling_key
from ehsaas.text.token_table import Token, words_in
from ehsaas.text.tokens import keys, keys_of_all, mask, token_tables, tokenise, tokenise_all
from ehsaas.text.transliteration import transliterate

__all__ = [
    "Token",
    "keys",
    "keys_of_all",
    "language_mixes",
    "mask",
    "spelling_key",
    "token_tables",
    "tokenise",
    "tokenise_all",
    "transliterate",
    "words_in",
]
