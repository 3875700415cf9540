"""How the solver holds its values: in 32 bits or in 16."""

from typing import Literal

Storage = Literal["f32", "i16"]
