"""Small CNN, LSTM and BiLSTM classifiers, on word embeddings that they learn from scratch."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from typing import Any
from zlib import crc32

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from torch import nn

EMBEDDING, UNITS, WINDOWS = 100, 64, (1, 3, 5)
LONGEST, BATCH, MOST_EPOCHS, PATIENCE = 64, 32, 20, 2
_PADDING, _RARE = 0, 1


class _Layers(nn.Module):
    def __init__(self, kind: str, words: int, labels: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, EMBEDDING, padding_idx=_PADDING)
        self.embedding.weight.data *= 0.1
        self.kind, self.dropout = kind, nn.Dropout(0.5)
        if kind == "cnn":
            self.body = nn.ModuleList(nn.Conv1d(EMBEDDING, UNITS, size, padding="same") for size in WINDOWS)
        else:
            self.body = nn.LSTM(EMBEDDING, UNITS, batch_first=True, bidirectional=kind == "bilstm")
        self.head = nn.Linear(UNITS * {"cnn": len(WINDOWS), "lstm": 1, "bilstm": 2}[kind], labels)

    def forward(self, posts: Sequence[Any]) -> Any:
        padded = nn.utils.rnn.pad_sequence(posts, batch_first=True)
        words = self.dropout(self.embedding(padded))
        if self.kind == "cnn":
            states = torch.cat([window(words.mT).relu() for window in self.body], dim=1).mT
        else:
            lengths = [len(post) for post in posts]
            packed = nn.utils.rnn.pack_padded_sequence(words, lengths, batch_first=True, enforce_sorted=False)
            states, _ = nn.utils.rnn.pad_packed_sequence(self.body(packed)[0], batch_first=True)
        return self.head(self.dropout(states.masked_fill((padded == _PADDING)[..., None], -1).amax(dim=1)))


class Network(ClassifierMixin, BaseEstimator):
    """Keeps the epoch that does best on a tenth of the training posts, which it does not learn from."""

    def __init__(self, kind: str, random_state: int = 0) -> None:
        self.kind, self.random_state = kind, random_state

    def fit(self, texts: Sequence[str], labels: NDArray[np.intp], sample_weight: Any = None) -> "Network":
        torch.manual_seed(self.random_state)
        counts = Counter(word for text in dict.fromkeys(texts) for word in text.split())
        common = (word for word, count in counts.items() if count > 1)
        self.words_ = {word: number for number, word in enumerate(common, _RARE + 1)}
        self.layers_ = _Layers(self.kind, len(self.words_) + 2, int(labels.max()) + 1)
        posts, targets = self._numbered(texts), torch.tensor(labels)
        weights = torch.ones(len(posts)) if sample_weight is None else torch.tensor(sample_weight)

        def loss(batch: Any) -> Any:
            scores = self.layers_([posts[post] for post in batch])
            return (
                nn.functional.cross_entropy(scores, targets[batch], reduction="none") * weights[batch]
            ).sum()

        # By text, so that an oversampled post's copies stay on one side.
        aside = torch.tensor([crc32(text.encode(errors="replace")) % 10 == 0 for text in texts])
        places = torch.arange(len(posts))
        train, check = (places[side] if side.any() else places for side in (~aside, aside))
        optimiser = torch.optim.Adam(self.layers_.parameters(), lr=0.002, fused=True)
        lowest, best, best_epoch = np.inf, self.layers_, 0
        for epoch in range(MOST_EPOCHS):
            self.layers_.train()
            for batch in train[torch.randperm(len(train))].split(BATCH):
                optimiser.zero_grad()
                (loss(batch) / BATCH).backward()
                optimiser.step()
            self.layers_.eval()
            with torch.no_grad():
                checked = sum(loss(batch).item() for batch in check.split(BATCH))
            if checked < lowest:
                lowest, best, best_epoch = checked, deepcopy(self.layers_), epoch
            elif epoch - best_epoch >= PATIENCE:
                break
        self.layers_ = best
        return self

    def predict(self, texts: Sequence[str]) -> NDArray[np.intp]:
        posts = self._numbered(texts)
        with torch.no_grad():
            scores = [self.layers_(posts[start : start + BATCH]) for start in range(0, len(posts), BATCH)]
        return torch.cat(scores).argmax(dim=1).numpy()

    def _numbered(self, texts: Sequence[str]) -> list[Any]:
        words = (text.split()[:LONGEST] for text in texts)
        return [torch.tensor([self.words_.get(word, _RARE) for word in post] or [_RARE]) for post in words]
