"""What follows from a sprint: its figures, how it compares with others, and challenge links."""
