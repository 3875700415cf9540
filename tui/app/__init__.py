"""The full-screen app: its shell, and the flows that lead from one page to another."""
