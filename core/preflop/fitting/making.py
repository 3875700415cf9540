"""Makes the flop model's file from a folder of solved flops, with a record of how, and of its error on unseen ones."""

import json
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.cards import Cards
from pokertui.core.errors import PokerError
from pokertui.core.preflop.fitting import samples
from pokertui.core.preflop.fitting.regression import RIDGE, Rows, averaged, fitted, hand_inputs, rows_of
from pokertui.core.preflop.fitting.samples import Pot, read_sample
from pokertui.core.preflop.fitting.samples_job import Report, pot_sets, sample_files
from pokertui.core.preflop.model.flops import GAIN, model_path
from pokertui.core.processes.pool import parallel_map
from pokertui.core.suits import ALL_RENAMINGS, flop_classes, renamed
from pokertui.core.system.files import atomic_write

FOLDS = 5
POT_TYPES = ("limped", "single-raised", "3-bet", "4-bet")
_BLOCK = 65  # flops


class _Solved(NamedTuple):
    pot: Pot
    flop: Cards  # the same for all flops that differ only in their suits
    rows: Rows


def make_model(folder: Path, report: Report) -> dict[str, object]:
    """Writes the model and its record into the folder, under the names that they ship with. Returns the record."""
    files = [(pot, path) for pot, paths in sample_files(folder) for path in paths]
    if len({pot.name for pot, _ in files}) < FOLDS:
        raise PokerError(f"it holds flops of fewer than {FOLDS} pots, which is too few to fit.", place=folder)
    found: list[_Solved] = []
    for (pot, _), (flop, rows) in zip(files, parallel_map(_read, [path for _, path in files]), strict=True):
        found.append(_Solved(pot, flop, rows))
        report(len(found) / len(files), "reading the solved flops")
    record: dict[str, object] = {
        "made_by": f"pokertui {version('pokertui')}, flop-model",
        "sets_of_pots": len(pot_sets(folder)),
        "pots": len({id(each.pot) for each in found}),
        "flops": len(found),
        "stack_to_pot": [min(each.pot.spr for each in found), max(each.pot.spr for each in found)],
        "target_pct_of_pot": samples.TARGET,
        "ridge": RIDGE,
        "unseen": _unseen_errors(found, report),
    }
    coefficients = _fit(found)
    terms = averaged(coefficients, _all_inputs(folder, report))
    with atomic_write(folder / model_path().name) as draft, draft.open("wb") as file:
        np.savez_compressed(file, terms=terms.astype("<f2"), coefficients=coefficients.astype("<f4"))
    with atomic_write((folder / model_path().name).with_suffix(".json")) as draft:
        draft.write_text(json.dumps(record, indent=2) + "\n")
    return record


def _read(path: Path) -> tuple[Cards, Rows]:
    sample = read_sample(path)
    return min(tuple(sorted(renamed(sample.flop, renaming))) for renaming in ALL_RENAMINGS), rows_of(sample)


def _fit(found: list[_Solved]) -> Doubles:
    by_pot: dict[int, tuple[Pot, list[Rows]]] = {}
    for pot, _, rows in found:
        by_pot.setdefault(id(pot), (pot, []))[1].append(rows)
    return fitted(by_pot.values())


def _unseen_errors(found: list[_Solved], report: Report) -> dict[str, dict[str, float]]:
    """By the type of pot, in pots. Each solve is predicted by a fit that has seen neither its pot nor its flop.

    A pot goes by its name, so the same line in another set of pots is unseen too.
    """
    fold_of = {name: at % FOLDS for at, name in enumerate(sorted({each.pot.name for each in found}))}
    figures: dict[str, list[list[float]]] = {name: [] for name in ("all", *POT_TYPES)}
    for fold in range(FOLDS):
        report(fold / FOLDS, "measuring the error on unseen pots")
        held = [each for each in found if fold_of[each.pot.name] == fold]
        flops = {each.flop for each in held}
        coefficients = _fit([each for each in found if fold_of[each.pot.name] != fold and each.flop not in flops])
        for pot, _, rows in held:
            gains, weights = rows.results[:, GAIN], rows.weights / rows.weights.sum()
            errors = rows.inputs @ (pot.blend() @ coefficients[:, :, GAIN]) - gains
            for name in ("all", POT_TYPES[pot.raises]):
                figures[name].append([float(weights @ each) for each in (errors**2, gains**2, errors, gains)])
    return {name: _summary(np.array(rows)) for name, rows in figures.items() if rows}


def _summary(rows: Doubles) -> dict[str, float]:
    combo, combo_by_equity, ranges, ranges_by_equity = rows.T
    figures = {
        "combo_error": np.sqrt(combo.mean()),
        "combo_error_of_equity": np.sqrt(combo_by_equity.mean()),
        "range_error": np.sqrt((ranges**2).mean()),
        "range_error_of_equity": np.sqrt((ranges_by_equity**2).mean()),
        "bias": ranges.mean(),
    }
    return {"flops": len(rows)} | {name: round(float(value), 4) for name, value in figures.items()}


def _all_inputs(folder: Path, report: Report) -> Doubles:
    """`hand_inputs` over all flops. It depends only on the features, and is kept under a name that does too."""
    flops = list(flop_classes().items())
    probe = hand_inputs(flops[len(flops) // 2 :][:1])
    if not (path := folder / f"inputs-{probe.shape[2]}-{probe.std():.4f}.npy").exists():
        total = np.zeros(probe.shape)
        blocks = [flops[start : start + _BLOCK] for start in range(0, len(flops), _BLOCK)]
        for at, inputs in enumerate(parallel_map(hand_inputs, blocks)):
            total += inputs
            report(at / len(blocks), "averaging over all 1,755 flops")
        with atomic_write(path) as draft, draft.open("wb") as file:
            np.save(file, total.astype(np.float32))
    return np.asarray(np.load(path), np.float64)
