"""Reusable components. They draw what the solver computes, and compute nothing themselves."""
