"""How the solver scales its steps. It changes how soon a fit ends, and not where."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from ehsaas.model.links import Matrix

# So many blends of the commonest n-grams are scaled like dense features, which saves two steps in three.
THEMES, POWER_STEPS = 16, 2
# Steps are scaled by this share of the curvature. All of it is slower, since n-grams can mimic any feature.
# The share is that of so many posts, but with themes it is never less than the second figure.
SHARE_IN_POSTS, SHARE_WITH_THEMES = 25, 0.01


class Themes(NamedTuple):
    """The strongest directions of the n-grams, at right angles and of unit length. A column for each."""

    coefficients: Matrix  # as a sum of posts
    scores: Matrix  # of each post

    @classmethod
    def none(cls, posts: int) -> "Themes":
        return cls(*np.zeros((2, posts, 0), np.float32))

    @classmethod
    def of(cls, tfidf: sparse.csr_array) -> "Themes":
        found = np.random.default_rng(0).normal(size=(tfidf.shape[0], THEMES)).astype(np.float32)
        for _ in range(POWER_STEPS):
            found = np.linalg.qr(tfidf @ (tfidf.T @ found))[0]
        scores = tfidf @ (tfidf.T @ found)
        strengths, turned = np.linalg.eigh(found.T @ scores)
        real = strengths > 1e-3 * max(strengths[-1], 1)  # copies of a few posts have few directions
        turned = turned[:, real] / np.sqrt(strengths[real])
        return cls(found @ turned, scores @ turned)

    def under(self, regularisation: float) -> "Themes":
        return Themes(self.coefficients * regularisation**0.5, self.scores / regularisation**0.5)


class Scaling(NamedTuple):
    themes: Themes
    inverse: Matrix  # for the themes, and then the dense features
    for_patterns: Matrix

    @classmethod
    def of(
        cls, themes: Themes, dense: Matrix, gram: Matrix, patterns: Matrix, importance: float
    ) -> "Scaling":
        least = SHARE_WITH_THEMES if themes.scores.size else 0
        share = importance * max(SHARE_IN_POSTS / (len(dense) + 100), least)
        mixed = themes.scores.T @ dense
        curvature = share * np.block([[themes.scores.T @ themes.scores, mixed], [mixed.T, gram]])
        inverse = np.linalg.inv(np.eye(len(curvature)) + curvature).astype(np.float32)
        return cls(themes, inverse, 1 / (1 + share * np.einsum("pij,pij->p", patterns, patterns)))
