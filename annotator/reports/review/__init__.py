"""What the review pages read: stored figures and single pairs. Nothing here loads NumPy."""
