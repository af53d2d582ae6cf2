"""The checker, and the lessons' exercises."""
