"""The flop report: its table, and starting one."""
