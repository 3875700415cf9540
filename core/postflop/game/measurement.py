"""What the best-response calculator found about a strategy, and how far a solve has come."""

from dataclasses import dataclass

LOCK_TOLERANCE = 0.002  # how far from an overall frequency a solve may end


@dataclass(frozen=True)
class Measurement:
    iterations: int
    ev: tuple[float, float]  # zero-sum: half the starting pot counts as each player's own
    gain: tuple[float, float]  # what each player would add by playing a best response
    pot: float  # the starting pot, in chips
    own: tuple[float, float]  # what that half of the pot, or in a tournament each player's stack, is worth
    lock_miss: float = 0.0  # how far the strategy is from the overall frequencies that it should keep, as a share

    @property
    def exploitability(self) -> float:
        """Both gains together: twice the figure that PioSOLVER prints. In a general-sum game this is NashConv."""
        return self.gain[0] + self.gain[1]

    @property
    def percent_of_pot(self) -> float:
        return 100 * self.exploitability / self.pot

    def meets(self, target: float) -> bool:
        """Whether it is within a target in percent of the pot, and keeps its overall frequencies."""
        return self.percent_of_pot <= target and self.lock_miss <= LOCK_TOLERANCE

    @property
    def pot_share(self) -> tuple[float, float]:
        """Each player's EV in chips, counting the whole starting pot as up for grabs."""
        return self.ev[0] + self.own[0], self.ev[1] + self.own[1]


@dataclass(frozen=True)
class Progress:
    iterations: int
    expected_iterations: int | None  # a forecast, once there is something to base it on
    seconds: float
    measured: Measurement | None  # if this iteration was measured
    finished: bool

    @property
    def seconds_left(self) -> float | None:
        if self.expected_iterations is None:
            return None
        return max(self.expected_iterations - self.iterations, 0) * self.seconds / self.iterations
