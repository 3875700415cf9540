"""The program as it is started: the command line and the full-screen app."""

from pokertui.core.system.supported import why_unsupported

if _reason := why_unsupported():
    raise SystemExit(_reason)
