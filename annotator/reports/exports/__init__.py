"""A study's pairs and answers as files. ``files.write_export`` serves command, API and page."""
