"""Agreement, quality and adjudication."""
