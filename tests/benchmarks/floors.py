"""The lowest exploitability that each storage reaches, under chips and ICM: `python -m tests.benchmarks.floors`."""

from tests.games import known, solved

RUNS = {"river-wide": 32_000, "turn-wide": 12_000, "flop-small": 6_000}


def main():
    for name, iterations in RUNS.items():
        stack = known(name).stack / 100
        table = {"payouts": [50, 30, 20], "stacks": [stack * each for each in (1, 1.6, 2, 0.6, 0.4)], "seats": [0, 1]}
        for game, keys in [("chips", {}), ("ICM", {"tournament": table})]:
            for storage in ("f32", "i16"):
                spot = known(name, target_exploitability=0, max_iterations=iterations, **keys)
                curve = solved(spot, 2, storage, report_every=100).header.measurements
                best = min(curve, key=lambda each: each.exploitability)
                figures = (
                    f"{best.percent_of_pot:.4f}% at {best.iterations:,}; {curve[-1].percent_of_pot:.4f}% at the end"
                )
                print(f"{name:12}{game:7}{storage:5}{figures}", flush=True)


if __name__ == "__main__":
    main()
