"""Agreement, reliability and fairness: scores in, numbers out."""
