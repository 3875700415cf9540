"""The compiled code. Python imports only `tables.py` from here, and runs the rest through `core/compiler/native.py`."""
