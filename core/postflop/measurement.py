"""What the best-response calculator found about a strategy."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Measurement:
    iterations: int
    ev: tuple[float, float]  # zero-sum: half the starting pot counts as each player's own
    gain: tuple[float, float]  # what each player would add by playing a best response
    pot: float  # the starting pot, in chips

    @property
    def exploitability(self) -> float:
        """Both gains together: twice the figure that PioSOLVER prints. In a general-sum game this is NashConv."""
        return self.gain[0] + self.gain[1]

    @property
    def percent_of_pot(self) -> float:
        return 100 * self.exploitability / self.pot

    @property
    def pot_share(self) -> tuple[float, float]:
        return self.ev[0] + self.pot / 2, self.ev[1] + self.pot / 2
