"""The program as it is started: the command line and the full-screen app."""
