from dataclasses import dataclass

from nerts_cli.coach.plans import Plan
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Gap


@dataclass(frozen=True)
class Option:
    """A plan, and how far it fell short of the best one."""

    plan: Plan
    theme: Theme
    gap: Gap

    @property
    def loss(self) -> float:
        return self.gap.loss

    @property
    def error(self) -> float:
        return self.gap.error
