"""What a user may choose about the model."""

from dataclasses import dataclass
from pathlib import Path

from ehsaas.errors import EhsaasError

MEMBERS = ("lexicon", "forest", "linear")
MODELS = {"blend": MEMBERS, "forest": ("forest",), "lexicon": ("lexicon",)}


@dataclass(frozen=True)
class Options:
    model: str = "blend"
    vectors: Path | None = None  # pretrained word vectors, in place of those trained on the pool
    encoder: str | None = None  # a sentence encoder's name or folder
    seed: int = 0
    members: tuple[str, ...] | None = None  # any part of the blend, in place of `model`

    def __post_init__(self) -> None:
        if self.model not in MODELS:
            raise EhsaasError(f"There is no model {self.model!r}. Choose one of {', '.join(MODELS)}.")
        if self.members is not None and not (self.members and set(self.members) <= set(MEMBERS)):
            raise EhsaasError(f"The members must be some of {', '.join(MEMBERS)}, not {self.members!r}.")

    def uses(self, member: str) -> bool:
        return member in (self.members or MODELS[self.model])
