"""The tracker: winnings, sessions, statistics, opponents, tournament results and the list of hands."""
