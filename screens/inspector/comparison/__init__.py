"""Two solutions side by side, such as one in chips and one under ICM."""
