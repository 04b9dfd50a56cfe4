"""The methods on anyone's ratings, for Python programs and for the command line."""
