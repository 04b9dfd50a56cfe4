"""The votes that every method reads, and what each of them weighs."""
