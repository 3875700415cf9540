"""What each command of the protocol does. One that has no data to give returns None."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from pokertui.core.cards import COMBO_COUNT, card_names, combo_name, parse_board
from pokertui.core.errors import PokerError
from pokertui.core.inputs.values import number, one_of, whole
from pokertui.core.postflop.engine.footprint import footprint_of
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.game.spot import FLOP, MAX_CHIPS, RIVER, TURN, Rake
from pokertui.core.postflop.game.totals import LineList
from pokertui.core.postflop.solution.files import open_solution
from pokertui.core.postflop.solution.nodes import range_at
from pokertui.core.postflop.spotfile.imports.pio_script import dead_money, rake_values
from pokertui.core.ranges import Range, format_range
from pokertui.core.system.machine import available_cores, available_memory
from pokertui.core.units import chips_text
from pokertui.core.upi import figures
from pokertui.core.upi.background import BackgroundSolve, Limits
from pokertui.core.upi.held_tree import HeldTree
from pokertui.core.upi.node_ids import ABOVE_ROOT, ROOT
from pokertui.core.upi.setup import Setup, player_named, vectors_from

_SAVES = {"full": RIVER, "no_rivers": TURN, "no_turns": FLOP}
_MAX_INFO_LINES = 1000


class Commands:
    """Each public method is the command of its name, and takes that command's words."""

    def __init__(self, solve: BackgroundSolve) -> None:
        self._solve, self._setup = solve, Setup()
        self._tree: HeldTree | None = None
        self._threads, self._accuracy, self._is_fraction = available_cores(), 0.0, False
        self._info: list[str] = []

    @property
    def _held(self) -> HeldTree:
        if not self._tree:
            raise PokerError("there is no tree. Run build_tree or load_tree first.")
        return self._tree

    def _idle(self) -> None:
        if self._solve.is_running:
            raise PokerError("the solver is running. Run stop or wait_for_solver first.")

    def _hold(self, tree: HeldTree | None) -> None:
        if self._tree:
            self._tree.close()
        self._tree = tree

    def _line(self, node: str) -> Line:
        return self._held.ids.line(node)

    # The game

    def show_hand_order(self) -> list[str]:
        return [" ".join(map(combo_name, range(COMBO_COUNT)))]

    def set_threads(self, count: str) -> None:
        self._threads = min(whole(0, 100_000)(count) or available_cores(), available_cores())
        if self._tree:
            self._tree.threads = self._threads

    def set_range(self, player: str, *weights: str) -> None:
        self._setup.ranges[player_named(player)] = Range(vectors_from(list(weights), 1)[0])

    def set_board(self, first: str, *cards: str) -> None:
        self._setup.board = parse_board(" ".join([first, *cards]))

    def set_eff_stack(self, chips: str) -> None:
        self._setup.stack = number(0, MAX_CHIPS)(chips)

    def set_pot(self, oop: str, ip: str, dead: str) -> None:
        self._setup.pot = dead_money([oop, ip, dead])

    def set_rake(self, fraction: str, cap: str) -> None:
        """It holds for the tree that is there too, as scripts expect."""
        self._idle()
        rake = rake_values([fraction, cap])
        if self._tree and self._tree.spot.tournament and rake["percent"]:
            raise PokerError("a tournament pot is not raked.")
        self._setup.rake = rake
        if self._tree:
            self._tree.spot = replace(self._tree.spot, rake=Rake(**rake))

    def show_effective_stack(self) -> list[str]:
        if self._setup.stack is None:
            raise PokerError("no stack is set. Run set_eff_stack first.")
        return [chips_text(self._tree.spot.stack if self._tree else round(100 * self._setup.stack))]

    def show_board_no_iso(self) -> list[str]:
        return [card_names(self._held.spot.board)]

    # The tree

    def clear_lines(self) -> None:
        self._setup.lines = LineList()

    def add_line(self, first: str, *totals: str) -> None:
        self._setup.lines.add(self._setup.read_line([first, *totals]))

    def remove_line(self, first: str, *totals: str) -> None:
        self._setup.lines.remove(self._setup.read_line([first, *totals]))

    def build_tree(self) -> None:
        self._idle()
        spot = self._setup.spot()
        self._hold(None)
        self._hold(HeldTree(spot, self._threads))

    def estimate_tree(self) -> list[str]:
        needed = footprint_of(self._setup.spot(), self._threads).peak_bytes
        return [f"Estimated tree size: {needed >> 20} MB", f"Available memory: {available_memory() >> 20} MB"]

    def free_tree(self) -> None:
        self._idle()
        self._hold(None)

    def show_all_lines(self) -> Iterable[str]:
        return self._held.ids.all_lines()

    def add_info_line(self, *words: str) -> None:
        if len(self._info) >= _MAX_INFO_LINES:
            raise PokerError(f"this is more than the {_MAX_INFO_LINES:,} lines allowed.")
        self._info.append(" ".join(words))

    def reset_tree_info(self) -> None:
        self._info = []

    def show_tree_info(self) -> list[str]:
        """A tree that was stored with no lines of its own is described by its game."""
        if self._info or not self._tree:
            return self._info
        spot = self._tree.spot
        ranges = [f"#Range{player}#{format_range(hands)}" for player, hands in enumerate(spot.ranges)]
        stakes = [f"#Pot#{chips_text(spot.pot)}", f"#EffectiveStacks#{chips_text(spot.stack)}"]
        return ["#Type#NoLimit", *ranges, f"#Board#{card_names(spot.board)}", *stakes]

    # Solving

    def set_accuracy(self, accuracy: str, unit: str = "chips") -> None:
        is_fraction = one_of(("chips", "fraction"))(unit) == "fraction"
        self._accuracy, self._is_fraction = number(0, MAX_CHIPS)(accuracy), is_fraction

    def go(self, amount: str = "", unit: str = "seconds") -> None:
        self._idle()
        share = self._accuracy if self._is_fraction else 100 * self._accuracy / self._held.spot.pot
        limits = Limits(min(200 * share, 1e6))
        if amount and one_of(("seconds", "steps"))(unit) == "steps":
            limits = limits._replace(steps=whole(1, 1_000_000_000)(amount))
        elif amount:
            limits = limits._replace(seconds=number(0.001, 1e9)(amount))
        self._solve.start(self._held, limits)

    def calc_results(self) -> list[str]:
        solution = self._held.solved_solution()
        return figures.result_lines(solution.measurement, solution.header.seconds)

    # Files

    def dump_tree(self, file: str, kind: str = "full") -> None:
        self._held.save(Path(file), _SAVES[one_of(tuple(_SAVES))(kind)], self._info)

    def load_tree(self, file: str, kind: str = "auto") -> None:
        self._idle()
        one_of(("auto", "full", "fast"))(kind)
        solution = open_solution(Path(file))
        self._hold(HeldTree(solution.spot, self._threads, solution))
        self._setup, self._info = Setup.of_tree(solution.spot, solution.tree), list(solution.spot.table.tree_info or ())

    def load_all_nodes(self) -> None:
        """Nodes are read from the file as they are asked for."""
        self._line(ROOT)

    def rebuild_forgotten_streets(self) -> None:
        """Each is solved again when it is first read."""
        self._line(ROOT)

    def estimate_rebuild_forgotten_streets(self) -> list[str]:
        return [f"Estimated tree size: {footprint_of(self._held.spot, self._threads).peak_bytes >> 20} MB"]

    # Reading

    def show_node(self, node: str) -> list[str]:
        line = self._line(node)
        return self._held.ids.description(node, line, self._held.flags(line))

    def show_children(self, node: str) -> list[str]:
        held, lines = self._held, []
        children = [("0", Line())] if node == ABOVE_ROOT else held.ids.children(self._line(node))
        for at, (word, line) in enumerate(children):
            lines += [f"child {at}:", *held.ids.description(f"{node}:{word}", line, held.flags(line)), ""]
        return lines

    def show_strategy(self, node: str) -> list[str]:
        return [figures.vector_text(row) for row in self._held.strategy(self._line(node))[1][::-1]]

    def show_range(self, player: str, node: str = "") -> list[str]:
        seat = player_named(player)
        if not (hands := range_at(self._held.view(self._line(node)), seat) if node else self._setup.ranges[seat]):
            raise PokerError("this range is not set. Run set_range first.")
        return [figures.vector_text(hands.weights)]

    def calc_ev(self, player: str, node: str) -> list[str]:
        seat, line = player_named(player), self._line(node)
        self._held.solved_solution()
        return figures.ev_lines(self._held.view(line), seat, self._held.invested(line)[seat])

    def calc_eq_node(self, player: str, node: str) -> list[str]:
        return figures.equity_lines(self._held.view(self._line(node)), player_named(player))

    def calc_global_freq(self, node: str) -> list[str]:
        return [f"{figures.global_frequency(self._held.view(self._line(node)), self._held.view(Line())):.8g}"]

    def calc_matchups_line(self, node: str) -> list[str]:
        return [f"{figures.matchups(self._held.view(self._line(node)), 0).sum():.8g}"]

    # Locks

    def set_strategy(self, node: str, *frequencies: str) -> None:
        self._idle()
        line = self._line(node)
        self._held.set_strategy(line, vectors_from(list(frequencies), len(self._held.strategy(line)[1]))[::-1])

    def lock_node(self, node: str) -> None:
        self._idle()
        self._held.lock(self._line(node))

    def unlock_node(self, node: str) -> None:
        self._idle()
        self._held.unlock(self._line(node))
