"""The long-running processes: the web server, the sweep, and what starts jobs."""
