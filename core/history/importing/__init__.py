"""From files, folders and archives to stored hands."""
