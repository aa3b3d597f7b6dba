"""The languages of a whole post."""

from collections.abc import Sequence

from ehsaas.text.tokens import Token
from ehsaas.text.words import ENGLISH, HINDI

# One name or stray word in a long post is no switch of language.
_LEAST_SHARE = 0.1


def languages(tokens: Sequence[Token]) -> list[str]:
    """The languages that make up a real share of the words. Hashtags count only if they are all there is."""
    tags = [token.language for token in tokens if token.kind == "word"] or [
        part.language for token in tokens for part in token.parts
    ]
    return [language for language in sorted(set(tags)) if tags.count(language) >= _LEAST_SHARE * len(tags)]


def is_code_switched(tokens: Sequence[Token]) -> bool:
    return len(languages(tokens)) > 1


def language_mix(tokens: Sequence[Token]) -> str:
    """One of hindi, english, mixed and other."""
    found = languages(tokens)
    if len(found) > 1:
        return "mixed"
    return found[0] if found and found[0] in (HINDI, ENGLISH) else "other"
