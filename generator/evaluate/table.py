"""The shape of every evaluation result."""

# Row (a method) -> column (a measure) -> value; None where the data cannot give one.
Table = dict[str, dict[str, float | None]]
