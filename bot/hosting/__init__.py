"""The host's side: the command line, settings, the running process, backups and the demo."""
