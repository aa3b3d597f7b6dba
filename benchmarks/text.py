"""Measure the text and rules layers: the spelling key, speed, and growth with a text's length.

python -m benchmarks.text [--spellings FILE.tsv] [--posts FILE]

The spellings are rows of a Devanagari word, a Roman spelling and a count, as in the Dakshina lexicons.
"""

import argparse
import csv
import random
import time
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from ehsaas.files import read_posts
from ehsaas.rules import Lexicon
from ehsaas.text import keys, spelling_key
from ehsaas.text.frequencies import hindi_words
from ehsaas.text.spelling import spelling_keys

SAMPLE = "@dost yaar aaj bahut darr lag rha h, khush nahi hoon lekin I hope सब ठीक होगा 😭🙏 #StopTheWar "
REPEATED = (
    SAMPLE,
    "a",
    "c",
    "😭",
    "nahi khush ",
    "dil-",
    "#",
    "a.",
    "www.",
    "@",
    "'",
    "क्",
    "का",
    "baa",
    "\n dar",
)
SAMPLE_SIZE, SAMPLES = 2_500, 20
# As a Zipf frequency. Three quarters of Dakshina's words are rarer than this.
RARE = 3.6


def sharing(words: Sequence[str]) -> float:
    """The share of words whose key another has too. It grows with the number of words."""
    return sum(count for count in Counter(spelling_keys(words)).values() if count > 1) / len(words)


def unseen_figures() -> None:
    # The key was tuned on the other half of the list.
    unseen = {word: zipf for word, zipf in hindi_words().items() if zlib.crc32(word.encode()) % 2 == 0}
    rare = [word for word, zipf in unseen.items() if zipf < RARE]
    draw = random.Random(0).sample
    for name, words in (("as rare as Dakshina's", rare), ("of any frequency", list(unseen))):
        share = sum(sharing(draw(words, SAMPLE_SIZE)) for _ in range(SAMPLES)) / SAMPLES
        print(f"Unseen words {name} that share a key: {share:.1%} of {SAMPLE_SIZE:,}")


def key_figures(path: Path) -> None:
    with path.open(encoding="utf-8", newline="") as lines:
        rows = [(word, typed, int(count)) for word, typed, count in csv.reader(lines, delimiter="\t")]
    met = sum(count for word, typed, count in rows if spelling_key(word) == spelling_key(typed))
    words = sorted({word for word, _, _ in rows})
    print(f"Typed spellings with their word's key: {met / sum(count for *_, count in rows):.1%}")
    print(f"Words that share a key: {sharing(words):.1%} of {len(words):,}")


def seconds(work: Callable[[str], object], texts: Sequence[str]) -> float:
    """Processor time, so that other work on the machine does not count."""
    started = time.process_time()
    for text in texts:
        work(text)
    return time.process_time() - started


def speed(texts: Sequence[str]) -> None:
    print(f"Loading and first text: {seconds(lambda text: Lexicon.load().read(text), [SAMPLE]):.2f} s")
    read = Lexicon.load().read
    for name, work in (("Reading, cold", read), ("Reading, warm", read), ("Keys alone, warm", keys)):
        print(f"{name}: {len(texts) / seconds(work, texts):,.0f} posts a second")


def growth() -> None:
    print("Microseconds a character at 2,000, 20,000 and 200,000 characters:")
    read = Lexicon.load().read
    for piece in REPEATED:
        read(piece * 2)
        texts = [piece * (size // len(piece)) for size in (2_000, 20_000, 200_000)]
        print(*(f"{seconds(read, [text]) / len(text) * 1e6:7.2f}" for text in texts), repr(piece[:20]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--spellings", type=Path)
    parser.add_argument("--posts", type=Path, help="any file that `ehsaas label` reads")
    args = parser.parse_args()
    if args.spellings:
        key_figures(args.spellings)
    unseen_figures()
    if args.posts:
        speed(read_posts(args.posts).texts)
    growth()


if __name__ == "__main__":
    main()
