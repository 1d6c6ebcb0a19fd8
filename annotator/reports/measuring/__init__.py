"""What the review job works out beyond the agreement report. Loads NumPy: for jobs only."""
