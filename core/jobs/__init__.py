"""The kinds of background job: a solve and a flop report."""
