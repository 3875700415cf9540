# Every target does its own set-up: Python 3.11+ and make are all that a machine needs.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow test-oldest test-monkey lint bench bench-solver bench-broad bench-app bench-ranges bench-pushfold bench-hands bench-review bench-flops snapshots pictures sample tables preflop-tables flop-model bench-preflop clean

run: .venv/.run
	$(BIN)/pokertui

# As the program itself sets it: numpy's idle threads would spin against the solver's.
export OPENBLAS_NUM_THREADS ?= 1

# Compiling both storages first, side by side, spares each test process from doing it.
COMPILE := $(BIN)/python -c 'import sys; from pokertui.core.postflop.solving.session import prepare_kernels; prepare_kernels(sys.argv[1], print)'
test: .venv/.test
	$(COMPILE) f32 & $(COMPILE) i16; wait
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

test-slow: .venv/.test
	$(BIN)/pytest -m slow

# The lowest version of each library that pyproject.toml allows, in an environment of its own: a solve, then the tests.
OLDEST := .venv/oldest
test-oldest: | $(BIN)/pip
	$(BIN)/python -m venv --clear --without-pip $(OLDEST)
	$(BIN)/python tests/oldest.py > $(OLDEST)/pins.txt
	$(BIN)/python -m pip --python $(OLDEST)/bin/python install --quiet pip --constraint $(OLDEST)/pins.txt --editable '.[test]'
	$(OLDEST)/bin/pokertui solve turn-btn-vs-bb --no-save
	$(OLDEST)/bin/pytest -n auto --maxprocesses 4 --dist worksteal

test-monkey: .venv/.test
	MONKEY_STEPS=$${MONKEY_STEPS:-1000} $(BIN)/pytest -n auto --maxprocesses 4 tests/tui/app/test_monkey.py

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=.typing $(BIN)/lint-imports

bench: .venv/.run
	$(BIN)/python -m tests.benchmarks.bench

# PEER is another solver's command, timed in the same run: see docs/performance.md.
export PEER
bench-solver: .venv/.run
	$(BIN)/python -m tests.benchmarks.solver

# RELEASE is the program of another version, timed in the same run too.
export RELEASE
bench-broad: .venv/.run
	$(BIN)/python -m tests.benchmarks.broad

bench-app: .venv/.test
	$(BIN)/python -m tests.benchmarks.app

bench-ranges: .venv/.run
	$(BIN)/python -m tests.benchmarks.ranges

bench-pushfold: .venv/.test
	$(BIN)/python -m tests.benchmarks.pushfold

# HRC is a HoldemResources export to time too, and to compare with: see docs/performance.md.
bench-preflop: .venv/.test
	$(BIN)/python -m tests.benchmarks.preflop $(HRC)

bench-hands: .venv/.test
	$(BIN)/python -m tests.benchmarks.hands

bench-review: .venv/.test
	$(BIN)/python -m tests.benchmarks.review

bench-flops: .venv/.test
	$(BIN)/python -m tests.benchmarks.flops

snapshots: .venv/.test
	WRITE_SNAPSHOTS=1 $(BIN)/pytest -q tests/tui/app/test_snapshots.py

pictures: .venv/.test
	$(BIN)/python -m tests.pictures docs/pictures

# The solution that the app opens on. Make it again after a change to its spot.
sample: .venv/.run
	$(BIN)/pokertui solve turn-40bb --discard-state --out sample_spots/solved/turn-40bb.solution

tables: .venv/.run
	$(BIN)/python -m pokertui.core.equity.preflop
	$(BIN)/python -m pokertui.core.pushfold.dealing
	$(BIN)/python -m pokertui.core.pushfold.board_effects
	$(BIN)/python -m pokertui.core.reports.traits

# After any change to the preflop solver, its templates or its flop model.
preflop-tables: .venv/.run
	$(BIN)/python -m pokertui.core.preflop.shipping

# Hours, and it resumes. FOLDER keeps the solved flops, and FLAGS may add --new-pots, --flops N or --scheduler.
FOLDER ?= flop-samples
flop-model: .venv/.run
	$(BIN)/pokertui flop-model $(FOLDER) $(FLAGS)
	cp $(FOLDER)/flop-model.npz $(FOLDER)/flop-model.json sample_spots/preflop/
	$(MAKE) preflop-tables

clean:
	rm -rf .venv build *.egg-info

# Debian and Ubuntu ship Python without ensurepip; there, a system pip can fill the environment instead.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pokertui needs Python 3.11 or newer: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { $(PYTHON) -m venv --without-pip .venv && $(PYTHON) -m pip --python $(BIN)/python install --quiet pip; }

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@ .venv/.run
