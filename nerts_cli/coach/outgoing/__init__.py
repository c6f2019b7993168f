"""The earlier facts and clauses, until the review and the judgements have left them."""
