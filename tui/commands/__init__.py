"""One module for each command, with its flags. A command imports the core only when it runs."""
