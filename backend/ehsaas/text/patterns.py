"""Where one token ends and the next begins. Every character but white space belongs to a token."""

import regex

_LETTER = r"[[\p{L}\p{M}]--[\ufe0e\ufe0f\u20e3\p{Extended_Pictographic}]]"
_WORD = rf"{_LETTER}++(?:(?:['’\u00ad\u200c\u200d]++|\*{{1,4}}+){_LETTER}++)*+[\u200c\u200d]*+"
_PICTURE = (
    r"[\p{Extended_Pictographic}\p{Emoji_Modifier}][\ufe0e\ufe0f\p{Emoji_Modifier}\U000e0020-\U000e007f]*+"
)
_EDGE = r"(?<![\p{L}\p{M}\p{N}])"
_FACE = (
    r"(?:>?[:;=]['’]?-?(?:\)++|\(++(?!\w{1,3}\)))|<(?<![0-24-9]<)/?3++(?!\d)"
    r"|\^[_.-]*+\^|-_++-|>[_.]<|;_;|[Tt]_[Tt]\b|[oO]_[oO]\b"
    # Neither "Plan A:P" nor "3:o" has a face.
    r"|(?:[:;](?<!(?:\b\p{Lu}{1,3}|\p{N}).)-?(?:D++|[PpOoSs/\\|*\]\[@$])"
    rf"|{_EDGE}=[D/])(?![\p{{L}}\p{{N}}/]))"
)
_KINDS = {
    # Corpora that were tokenised before hold "https // t . co / x" and "@ name".
    "link": r"(?i:https?://|www\.(?=\w)|pic\.twitter\.com/|t\.co/)[!-~]*[A-Za-z0-9_/=#-]"
    + r"|https? ?:? ?// ?t ?\.? ?co ?/ ?[A-Za-z0-9]++"
    + rf"|{_EDGE}[A-Za-z0-9][A-Za-z0-9._+-]{{0,63}}+@[A-Za-z0-9-]{{1,63}}+(?:\.[A-Za-z]{{2,63}}+)++",
    "retweet": r"RT\b",
    "mention": r"@(?: (?!\d++(?i:[ap]m|k|rs)?\b))?[A-Za-z0-9_]++(?: _ [A-Za-z0-9_]++)*+"
    r"|@[\p{L}\p{M}\p{N}_]++",
    "emoji": rf"\p{{Regional_Indicator}}{{1,2}}|[0-9#*]\ufe0f?\u20e3|{_PICTURE}(?:\u200d{_PICTURE})*+|{_FACE}"
    r"|&lt;/?3++(?!\d)",
    "word": _WORD,
    "hashtag": rf"#(?: (?=\p{{L}}))?[\p{{N}}_]*+{_LETTER}(?:{_LETTER}|[\p{{N}}_\u200c\u200d])*+",
    "number": r"\p{N}++(?:[.,:/]\p{N}++)*+(?:(?:st|nd|rd|th)\b)?",
    "punctuation": r"&(?:[A-Za-z]{2,8}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});|[!?]++|\.++|\S",
}

# Most tokens are plain words, and need not be tried as links and emoji first.
_PLAIN_WORD = ("word", r"(?!RT |https? )[A-Za-z]++(?= )")

_ALL = (_PLAIN_WORD, *_KINDS.items())

TOKEN = regex.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _ALL), regex.V1)
# A token and the white space after it. Without groups it is quicker, and the kind follows from the token.
PIECE = regex.compile(f"(?:{'|'.join(pattern for _, pattern in _ALL)})\\s*+", regex.V1)
SPACE = "".join(regex.findall(r"\s", "".join(map(chr, range(0x3001)))))
