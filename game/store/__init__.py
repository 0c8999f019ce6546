"""What a player keeps: when it is saved, conflicts between tabs, undo, backups, and every migration."""
