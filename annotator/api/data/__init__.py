"""Studies, images, pairs, answers, jobs, exports and releases."""
