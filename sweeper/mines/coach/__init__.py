"""Give hints, verdicts and reviews, each with a reason that can be told step by step."""
