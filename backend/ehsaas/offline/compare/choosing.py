"""From the names that a user types to models that can run here."""

from importlib.util import find_spec

from ehsaas.errors import EhsaasError
from ehsaas.files.table import quoted
from ehsaas.offline.compare.models import CLASSIFIERS, FEATURES, NETWORKS, OURS, WITH_ENCODER

QUICK = (
    *(name for name in OURS if name != WITH_ENCODER),
    *("majority", "naive-bayes", "logistic", "logistic:fasttext"),
    *("svm", "svm:chars", "decision-tree", "random-forest", "bagging", "adaboost", "mlp"),
)
SLOW = (
    *("gradient-boosting", "lightgbm", *NETWORKS),
    *(WITH_ENCODER, "logistic:encoder", "lightgbm:encoder", "lightgbm:encoder+affect"),
)
_MODULES = {"encoder": "sentence_transformers", "lightgbm": "lightgbm", "networks": "torch"}


def choose_models(typed: str) -> list[str]:
    """Full names, from names with commas between. `default` is the quick ones; `all`, all installed."""
    sets = {"default": QUICK, "all": (*QUICK, *(name for name in SLOW if not missing_extras(name)))}
    items = [item.strip().lower() for item in typed.split(",")]
    names = list(dict.fromkeys(_full_name(name) for item in items for name in sets.get(item, [item])))
    for name in names:
        if extras := ",".join(missing_extras(name)):
            raise EhsaasError(
                f"{name} needs an extra that is not installed. Run `pip install 'ehsaas[{extras}]'` "
                f"(in a checkout, `pip install -e '.[{extras}]'`)."
            )
    return names


def missing_extras(name: str) -> list[str]:
    kind = name.partition(":")[0]
    needs = {"encoder": "encoder" in name, "lightgbm": kind == "lightgbm", "networks": kind in NETWORKS}
    return [extra for extra, needed in needs.items() if needed and not find_spec(_MODULES[extra])]


def _full_name(name: str) -> str:
    if name in OURS or name in NETWORKS:
        return name
    kind, _, features = name.partition(":")
    if kind not in CLASSIFIERS:
        raise EhsaasError(
            f"There is no model {quoted(name)}. Use default, all, {', '.join([*OURS, *NETWORKS])}, "
            f"or, with :FEATURES if you wish, {', '.join(CLASSIFIERS)}."
        )
    kinds = (features or CLASSIFIERS[kind][0]).split("+")
    if unknown := [each for each in kinds if each not in FEATURES]:
        raise EhsaasError(
            f"There are no features {quoted(*unknown)}. Use {', '.join(FEATURES)}, joined by +."
        )
    if kind == "naive-bayes" and {"fasttext", "encoder"} & set(kinds):
        raise EhsaasError(
            "naive-bayes takes counts, and vectors can be negative. Give it bow, tfidf or chars."
        )
    return f"{kind}:{'+'.join(kinds)}"
