"""Pages that the commands print, as opposed to the screens of the app."""
