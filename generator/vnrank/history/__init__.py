"""The ranks of earlier days: their files, their git branch, and the movement that they show."""
