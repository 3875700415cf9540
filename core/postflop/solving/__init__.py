"""Running a solve: its session, its checkpoints, and where it is saved."""
