"""A manager's settings for one project's queue."""

from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import Engine, update

from ehsaas.errors import EhsaasError
from ehsaas.service.store.schedule import Depth, request_round
from ehsaas.service.store.tables import projects


class Policy(BaseModel, frozen=True, extra="forbid"):
    ordering: bool
    strategy: Literal["margin", "least-confidence", "random"]
    audit_share: float = Field(ge=0, le=0.5)
    double_share: float = Field(ge=0, le=1)  # of labelled tasks, sent on to a second annotator
    trial: bool  # hide some suggestions, to measure how far they sway people
    withhold_below: float = Field(ge=0, le=1)


def change_policy(db: Engine, project: str, present: Policy, **changes: Any) -> Policy:
    try:
        policy = Policy(**{**present.model_dump(), **changes})
    except ValidationError as error:
        first = error.errors()[0]
        raise EhsaasError(f"{str(first['loc'][0]).replace('_', ' ').capitalize()}: {first['msg']}.") from None
    if changes:
        with db.begin() as connection:
            values = policy.model_dump(include=set(changes))
            connection.execute(update(projects).where(projects.c.name == project).values(values))
        request_round(db, project, Depth.REPAIR)
    return policy
