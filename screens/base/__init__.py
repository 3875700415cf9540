"""What every page is built on: its frame, its keys, its dialogs, and what it may ask of the app."""
