"""Open Hand History, the JSON that trackers export: its fields, a reader and a writer."""
