"""The push/fold models, and what each can do. Settings and flags read this, so it needs no numpy."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Model:
    name: str
    revision: int  # raise it with any change to the model's advice, so that stored grades are made again
    has_evs: bool  # otherwise it is a chart, and an answer is only right or wrong
    covers_calls: bool  # otherwise it has only first-in shoves
    takes_locks: bool

    def __str__(self) -> str:
        return self.name


NASH = Model("nash", revision=3, has_evs=True, covers_calls=True, takes_locks=True)
CHEN = Model("chen", revision=2, has_evs=False, covers_calls=False, takes_locks=False)
MODELS = {model.name: model for model in (NASH, CHEN)}


def next_model(model: Model) -> Model:
    models = list(MODELS.values())
    return models[(models.index(model) + 1) % len(models)]
